package dev.talaria.serve.sdk;

import dev.talaria.json.Json;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncPrompt;
import io.modelcontextprotocol.modern.server.feature.McpSyncPromptRepository;
import io.modelcontextprotocol.modern.server.feature.PromptsPage;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Prompts, for the SDK's server for 2026-07-28. */
record StatelessPrompts(List<OfferedPrompt> prompts) implements McpSyncPromptRepository {
  static McpSchema.CompleteResult completion(List<String> values) {
    return McpSchema.CompleteResult.of(
        new McpSchema.CompleteResult.Completion(values, values.size(), false));
  }

  @Override
  public PromptsPage list(McpRequestContext context, @Nullable String cursor) {
    return PromptsPage.of(prompts.stream().map(StatelessPrompts::definition).toList());
  }

  @Override
  public @Nullable McpSyncPrompt find(McpRequestContext context, String name) {
    return prompts.stream()
        .filter(prompt -> Json.text(prompt.definition(), "name").equals(name))
        .findFirst()
        .map(StatelessPrompts::adapt)
        .orElse(null);
  }

  @Override
  public boolean supportsCompletion() {
    return true;
  }

  private static McpSyncPrompt adapt(OfferedPrompt prompt) {
    return McpSyncPrompt.of(
            definition(prompt), (context, _) -> McpSyncResponse.result(get(prompt, context)))
        .withCompletionHandler((_, request) ->
            completion(prompt.complete(request.argument().name(), request.argument().value())));
  }

  private static McpSchema.GetPromptResult get(OfferedPrompt prompt, McpRequestContext context) {
    try {
      JsonNode arguments = Request.of(context.transportContext()).params().path("arguments");
      return Sdk.as(McpSchema.GetPromptResult.class, prompt.get(arguments));
    } catch (ToolFailure e) {
      throw McpException.invalidParams(e.reason());
    }
  }

  private static McpSchema.Prompt definition(OfferedPrompt prompt) {
    return Sdk.as(McpSchema.Prompt.class, prompt.definition());
  }
}

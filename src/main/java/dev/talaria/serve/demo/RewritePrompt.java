package dev.talaria.serve.demo;

import dev.talaria.json.Json;
import dev.talaria.serve.sdk.OfferedPrompt;
import dev.talaria.serve.sdk.Results;
import dev.talaria.serve.sdk.ToolFailure;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A prompt whose arguments complete from the notes and from a fixed list. */
record RewritePrompt(JsonNode definition, Notes notes) implements OfferedPrompt {
  private static final List<String> TONES = List.of("formal", "friendly", "plain", "playful");

  @Override
  public JsonNode get(JsonNode arguments) throws ToolFailure {
    if (!arguments.has("name")) {
      throw new ToolFailure("The argument 'name' is missing. Name a note, such as welcome.");
    }
    String tone = Json.text(arguments, "tone");
    String text =
        "Rewrite this note in a %s tone:\n\n%s"
            .formatted(tone.isEmpty() ? "plain" : tone, notes.get(Json.text(arguments, "name")));
    ObjectNode result = Json.object().put("description", Json.text(definition, "description"));
    result
        .putArray("messages")
        .addObject()
        .put("role", "user")
        .set("content", Results.textBlock(text));
    return result;
  }

  @Override
  public List<String> complete(String argument, String typed) {
    return switch (argument) {
      case "name" -> notes.complete(typed);
      case "tone" -> TONES.stream().filter(tone -> tone.startsWith(typed)).toList();
      default -> List.of();
    };
  }
}

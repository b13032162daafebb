package dev.talaria.serve.sdk;

import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.feature.McpChangeFeed;
import io.modelcontextprotocol.modern.server.feature.McpSyncResource;
import io.modelcontextprotocol.modern.server.feature.McpSyncResourceRepository;
import io.modelcontextprotocol.modern.server.feature.McpSyncResourceTemplate;
import io.modelcontextprotocol.modern.server.feature.ResourceTemplatesPage;
import io.modelcontextprotocol.modern.server.feature.ResourcesPage;
import io.modelcontextprotocol.modern.server.feature.ServerChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resources and their changes, for the SDK's server for 2026-07-28. */
record StatelessResources(OfferedResources resources, McpChangeFeed changes)
    implements McpSyncResourceRepository, OfferedResources.Listener {

  @Override
  public ResourcesPage list(McpRequestContext context, @Nullable String cursor) {
    return ResourcesPage.of(
        resources.list().stream().map(each -> Sdk.as(McpSchema.Resource.class, each)).toList());
  }

  @Override
  public ResourceTemplatesPage listTemplates(McpRequestContext context, @Nullable String cursor) {
    return ResourceTemplatesPage.of(List.of(template()));
  }

  @Override
  public @Nullable McpSyncResource find(McpRequestContext context, String uri) {
    return resources
        .read(uri)
        .map(result -> Sdk.as(McpSchema.ReadResourceResult.class, result))
        .map(result -> McpSyncResource.of((_, _) -> McpSyncResponse.result(result)))
        .orElse(null);
  }

  @Override
  public @Nullable McpSyncResourceTemplate findTemplate(McpRequestContext context, String uri) {
    if (!template().uriTemplate().equals(uri)) {
      return null;
    }
    return McpSyncResourceTemplate.of(template())
        .withCompletionHandler((_, request) ->
            StatelessPrompts.completion(resources.complete(request.argument().value())));
  }

  @Override
  public boolean supportsSubscribe() {
    return true;
  }

  @Override
  public boolean supportsCompletion() {
    return true;
  }

  @Override
  public void listChanged() {
    changes.broadcast(new ServerChange.ResourcesListChanged());
  }

  @Override
  public void updated(String uri) {
    changes.broadcast(new ServerChange.ResourceUpdated(uri));
  }

  private McpSchema.ResourceTemplate template() {
    return Sdk.as(McpSchema.ResourceTemplate.class, resources.template());
  }
}

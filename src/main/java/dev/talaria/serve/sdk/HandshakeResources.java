package dev.talaria.serve.sdk;

import dev.talaria.json.Json;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncCompletionSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.SyncResourceSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.SyncResourceTemplateSpecification;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.HashSet;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Resources for the SDK's handshake server, which keeps a list of its own. */
record HandshakeResources(OfferedResources resources) {
  void declareIn(McpServer.SyncSpecification<?> builder) {
    var template = Sdk.as(McpSchema.ResourceTemplate.class, resources.template());
    builder.resources(resources.list().stream().map(this::specification).toList());
    builder.resourceTemplates(
        new SyncResourceTemplateSpecification(template, (_, request) -> read(request.uri())));
    builder.completions(
        new SyncCompletionSpecification(
            new McpSchema.ResourceReference(template.uriTemplate()),
            (_, request) ->
                HandshakeServer.completion(resources.complete(request.argument().value()))));
  }

  void keepCurrentIn(McpSyncServer server) {
    resources.listen(
        new OfferedResources.Listener() {
          @Override
          public void listChanged() {
            copyListTo(server);
          }

          @Override
          public void updated(String uri) {
            server.notifyResourcesUpdated(new McpSchema.ResourcesUpdatedNotification(uri));
          }
        });
  }

  /** The SDK tells the client of each addition and removal. */
  private void copyListTo(McpSyncServer server) {
    Set<String> stale = new HashSet<>();
    server.listResources().forEach(resource -> stale.add(resource.uri()));
    for (JsonNode resource : resources.list()) {
      if (!stale.remove(Json.text(resource, "uri"))) {
        server.addResource(specification(resource));
      }
    }
    stale.forEach(server::removeResource);
  }

  private SyncResourceSpecification specification(JsonNode resource) {
    return new SyncResourceSpecification(
        Sdk.as(McpSchema.Resource.class, resource), (_, request) -> read(request.uri()));
  }

  private McpSchema.ReadResourceResult read(String uri) {
    return Sdk.as(
        McpSchema.ReadResourceResult.class,
        resources.read(uri).orElseThrow(() -> McpError.RESOURCE_NOT_FOUND.apply(uri)));
  }
}

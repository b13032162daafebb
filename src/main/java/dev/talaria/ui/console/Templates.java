package dev.talaria.ui.console;

import dev.talaria.json.Json;
import dev.talaria.protocol.Messages;
import dev.talaria.protocol.Methods;
import dev.talaria.protocol.Revision;
import dev.talaria.store.Bundled;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A starting point for each message that a client can send, from {@code templates.json}. */
final class Templates {
  /** Stands for the {@code _meta}, which is long and seldom edited, and so is kept on one line. */
  private static final String META = "<meta>";

  private final List<JsonNode> all;

  private Templates(List<JsonNode> all) {
    this.all = all;
  }

  static Templates load() {
    return new Templates(Json.items(Json.literal(Bundled.text(Templates.class, "templates.json"))));
  }

  /** The methods that a revision has. */
  List<String> methods(Revision revision) {
    return all.stream()
        .filter(template ->
            Revision.of(Json.text(template, "since")).map(revision::atLeast).orElse(true))
        .filter(template ->
            Revision.of(Json.text(template, "until"))
                .map(last -> last.atLeast(revision))
                .orElse(true))
        .map(template -> Json.text(template, "method"))
        .toList();
  }

  /** {@code meta} is what every request of a stateless revision must carry. */
  String text(String method, Revision revision, String id, JsonNode meta) {
    ObjectNode params = Json.object();
    for (JsonNode template : all) {
      if (Json.text(template, "method").equals(method)
          && template.get("params") instanceof ObjectNode given) {
        params.setAll(given.deepCopy());
      }
    }
    if (params.has("protocolVersion")) {
      params.put("protocolVersion", revision.label());
    }
    ObjectNode message = Messages.blank();
    if (!Methods.isNotification(method)) {
      message.put("id", id);
      if (revision.stateless()) {
        params.put("_meta", META);
      }
    }
    message.put("method", method);
    return Json.pretty(params.isEmpty() ? message : message.set("params", params))
        .replace('"' + META + '"', Json.write(meta));
  }
}

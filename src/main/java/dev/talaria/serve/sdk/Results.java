package dev.talaria.serve.sdk;

import dev.talaria.json.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds the results of tools. */
public final class Results {
  private Results() {}

  public static ObjectNode text(String text) {
    return of(List.of(textBlock(text)));
  }

  static ObjectNode error(String reason) {
    return text(reason).put("isError", true);
  }

  /** A structured result, repeated as text for clients that read only that. */
  public static ObjectNode structured(ObjectNode value) {
    return text(Json.write(value)).set("structuredContent", value);
  }

  public static ObjectNode of(List<? extends JsonNode> blocks) {
    ObjectNode result = Json.object();
    result.putArray("content").addAll(blocks);
    return result;
  }

  public static ObjectNode textBlock(String text) {
    return Json.object().put("type", "text").put("text", text);
  }
}

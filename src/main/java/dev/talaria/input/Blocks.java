package dev.talaria.input;

import dev.talaria.json.Json;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads and makes the content blocks of sampling, where one block and a list are both allowed. */
public final class Blocks {
  static final String TEXT = "text";
  static final String TOOL_USE = "tool_use";
  static final String TOOL_RESULT = "tool_result";

  private Blocks() {}

  /** The blocks of a message, a result or a tool's result. */
  public static List<JsonNode> of(JsonNode holder) {
    JsonNode content = holder.path("content");
    return content.isObject() ? List.of(content) : Json.items(content);
  }

  static List<JsonNode> ofType(JsonNode holder, String type) {
    return of(holder).stream().filter(block -> Json.text(block, "type").equals(type)).toList();
  }

  public static List<JsonNode> toolUses(JsonNode holder) {
    return ofType(holder, TOOL_USE);
  }

  /** The text blocks, a line each. */
  public static String text(JsonNode holder) {
    return ofType(holder, TEXT).stream()
        .map(block -> Json.text(block, TEXT))
        .collect(Collectors.joining("\n"));
  }

  /** A use of a tool, with a fresh id. */
  public static ObjectNode toolUse(String name, JsonNode input) {
    String id = "call_" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    return Json.object().put("type", TOOL_USE).put("id", id).put("name", name).set("input", input);
  }

  /** A sampling result. A lone block is not put in a list, which older revisions do not know. */
  public static ObjectNode result(String model, String text, List<? extends JsonNode> toolUses) {
    ArrayNode blocks = Json.array();
    if (!text.isEmpty() || toolUses.isEmpty()) {
      blocks.addObject().put("type", TEXT).put(TEXT, text);
    }
    blocks.addAll(toolUses);
    return Json.object()
        .put("role", "assistant")
        .set("content", blocks.size() == 1 ? blocks.get(0) : blocks)
        .put("model", model)
        .put("stopReason", toolUses.isEmpty() ? "endTurn" : "toolUse");
  }

  /** A block in one line or a few, for where it cannot be rendered. */
  private static String describe(JsonNode block) {
    String type = Json.text(block, "type");
    return switch (type) {
      case TEXT -> Json.text(block, TEXT);
      case TOOL_USE -> "[uses " + Json.text(block, "name") + " " + Json.text(block, "input") + "]";
      case TOOL_RESULT -> "[result of " + Json.text(block, "toolUseId") + "] " + describeAll(block);
      case "image", "audio" -> "[" + type + ", " + Json.text(block, "mimeType") + "]";
      default -> Json.write(block);
    };
  }

  public static String describeAll(JsonNode holder) {
    return of(holder).stream().map(Blocks::describe).collect(Collectors.joining("\n"));
  }
}

package dev.talaria.protocol;

import dev.talaria.json.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds JSON-RPC messages. Params that are a missing node are left out. */
public final class Messages {
  private Messages() {}

  /** A message with nothing but its version. */
  public static ObjectNode blank() {
    return Json.object().put("jsonrpc", "2.0");
  }

  public static ObjectNode request(long id, String method, JsonNode params) {
    return with(blank().put("id", id).put("method", method), params);
  }

  public static ObjectNode notification(String method, JsonNode params) {
    return with(blank().put("method", method), params);
  }

  private static ObjectNode with(ObjectNode message, JsonNode params) {
    return params.isMissingNode() ? message : message.set("params", params);
  }

  public static ObjectNode result(JsonNode id, JsonNode result) {
    return reply(id).set("result", result);
  }

  public static ObjectNode error(JsonNode id, int code, String text) {
    return error(id, Json.object().put("code", code).put("message", text));
  }

  public static ObjectNode error(JsonNode id, JsonNode error) {
    return reply(id).set("error", error);
  }

  /** An answer that has its id, and neither a result nor an error yet. */
  public static ObjectNode reply(JsonNode id) {
    ObjectNode message = blank();
    return message.set("id", id.isMissingNode() ? message.nullNode() : id);
  }

  /** Whether a request states its own revision, and so needs no handshake. */
  public static boolean isStateless(JsonNode request) {
    return Meta.get(request.path("params"), Meta.PROTOCOL_VERSION).isString()
        && !Json.text(request, "method").equals(Methods.INITIALIZE);
  }

  /** Makes a message fit on a line. In JSON a raw line break can only be white space. */
  public static byte[] oneLine(byte[] message) {
    byte[] line = message.clone();
    for (int at = 0; at < line.length; at++) {
      if (line[at] == '\n' || line[at] == '\r') {
        line[at] = ' ';
      }
    }
    return line;
  }
}

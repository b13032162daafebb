package dev.talaria.serve.front;

import dev.talaria.json.Json;
import dev.talaria.json.JsonException;
import dev.talaria.recording.Envelope;
import dev.talaria.recording.Role;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The few JSON-RPC messages that Talaria makes up when it stands in for a server. */
public final class Messages {
  public static final int PARSE_ERROR = -32700;
  public static final int INVALID_REQUEST = -32600;
  public static final int METHOD_NOT_FOUND = -32601;
  public static final int INVALID_PARAMS = -32602;
  public static final int INTERNAL_ERROR = -32603;
  public static final int UNSUPPORTED_VERSION = -32022;

  public static final String SUBSCRIPTION = "io.modelcontextprotocol/subscriptionId";
  public static final String LISTEN = "subscriptions/listen";

  private Messages() {}

  /** Parses a message; it is a missing node if it is not JSON within the limits. */
  public static JsonNode parse(byte[] message) {
    try {
      return Json.parse(message);
    } catch (JsonException e) {
      return Json.missing();
    }
  }

  /** A reserved key of the {@code _meta} of a request's params, or of a result. */
  public static JsonNode meta(JsonNode holder, String name) {
    return holder.path("_meta").path("io.modelcontextprotocol/" + name);
  }

  /** Whether a request states its own revision, and so needs no handshake. */
  public static boolean isStateless(JsonNode request) {
    return meta(request.path("params"), "protocolVersion").isString()
        && !Json.text(request, "method").equals("initialize");
  }

  public static ObjectNode notification(String method, JsonNode params) {
    ObjectNode message = Json.object().put("jsonrpc", "2.0").put("method", method);
    return params.isMissingNode() ? message : message.set("params", params);
  }

  public static ObjectNode reply(JsonNode id) {
    ObjectNode message = Json.object().put("jsonrpc", "2.0");
    return message.set("id", id.isMissingNode() ? message.nullNode() : id);
  }

  public static ObjectNode error(JsonNode id, int code, String text) {
    return reply(id).set("error", Json.object().put("code", code).put("message", text));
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

  /** The ids, as JSON text, of the requests or of the answers in a message or batch. */
  static List<String> ids(byte[] message, Envelope envelope, Role role) {
    Stream<Envelope> each =
        envelope.role() == Role.BATCH
            ? Json.items(parse(message)).stream().map(item -> Envelope.of(Json.bytes(item)))
            : Stream.of(envelope);
    return each.filter(item -> item.role() == role).map(Envelope::id).toList();
  }
}

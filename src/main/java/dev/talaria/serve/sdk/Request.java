package dev.talaria.serve.sdk;

import dev.talaria.json.Json;
import dev.talaria.protocol.Messages;
import dev.talaria.protocol.Meta;
import io.modelcontextprotocol.common.McpTransportContext;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A request as the client spelled it. It rides through the SDK in the transport's context. */
final class Request {
  private static final String KEY = "talaria.request";

  private final JsonNode message;
  private final Output output;
  private volatile boolean cancelled;

  Request(JsonNode message, Output output) {
    this.message = message;
    this.output = output;
  }

  static Request of(McpTransportContext context) {
    return (Request) context.get(KEY);
  }

  McpTransportContext context() {
    return McpTransportContext.create(Map.of(KEY, this));
  }

  JsonNode id() {
    return message.path("id");
  }

  /** The id in a type that the SDK takes. */
  Object sdkId() {
    return id().isNumber() ? id().numberValue() : Json.text(id());
  }

  String method() {
    return Json.text(message, "method");
  }

  JsonNode params() {
    return message.path("params");
  }

  JsonNode meta(String key) {
    return Meta.get(params(), key);
  }

  void cancel() {
    cancelled = true;
  }

  /** Sends a message that belongs to this request, unless the client has lost interest. */
  void send(Object reply) {
    if (!cancelled) {
      output.send(reply);
    }
  }

  void sendNotification(String method, JsonNode params) {
    send(Messages.notification(method, params));
  }

  void refuse(int code, String reason) {
    send(Messages.error(id().isString() || id().isNumber() ? id() : Json.missing(), code, reason));
  }
}

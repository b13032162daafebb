package dev.talaria.ui.traffic;

import dev.talaria.json.Json;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A recorded HTTP exchange, written out as HTTP itself would have it. */
final class HttpText {
  private HttpText() {}

  static String request(JsonNode exchange) {
    return Json.text(exchange, "method")
        + " "
        + Json.text(exchange, "url")
        + rest(exchange, "request");
  }

  static String response(JsonNode exchange) {
    if (exchange.has("status")) {
      return "HTTP " + Json.text(exchange, "status") + rest(exchange, "response");
    }
    return exchange.has("error") ? Json.text(exchange, "error") : "The browser made this request.";
  }

  private static String rest(JsonNode exchange, String side) {
    String body = Json.text(exchange, side + "Body");
    return exchange
            .path(side + "Headers")
            .propertyStream()
            .map(header -> "\n" + header.getKey() + ": " + Json.text(header.getValue()))
            .collect(Collectors.joining())
        + (body.isEmpty() ? "" : "\n\n" + body);
  }
}

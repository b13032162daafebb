package dev.talaria.ui.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talaria.json.Json;
import dev.talaria.json.JsonException;
import dev.talaria.recording.Envelope;
import dev.talaria.ui.viewer.Glyphs;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the console makes of its text. Nothing here stops a text from being sent.
 *
 * @param subject the method, under which an answer is compared with the one before
 * @param joinable whether it is one JSON value over several lines
 */
record Typed(
    String text, String subject, String description, boolean wellFormed, boolean joinable) {
  static Typed of(String text) {
    try {
      Json.parse(text);
    } catch (JsonException e) {
      String fault = "Not JSON (line " + e.line() + "): " + e.getMessage();
      return new Typed(text, "", text.isEmpty() ? "" : fault, false, false);
    }
    Envelope envelope = Envelope.of(text.getBytes(UTF_8));
    String description =
        switch (envelope.role()) {
          case REQUEST -> "A request";
          case NOTIFICATION -> "A notification";
          case RESPONSE -> "An answer";
          case BATCH -> "A batch";
          case NONE -> "JSON, but not JSON-RPC";
        };
    String subject = (envelope.method() + " " + envelope.name()).strip();
    return new Typed(text, subject, description, envelope.isMessage(), text.contains("\n"));
  }

  /** A line that tells it from others in a menu. */
  String label() {
    JsonNode params = Json.tryParse(text).orElse(Json.missing()).path("params");
    if (params instanceof ObjectNode object) {
      object.remove("_meta");
    }
    String method = subject.split(" ", 2)[0];
    return Glyphs.line(
        subject.isEmpty() ? text : params.isEmpty() ? method : method + "  " + Json.write(params),
        80);
  }

  /** Drops line breaks and indentation, which in JSON can only stand between tokens. */
  String joined() {
    return joinable ? text.lines().map(String::trim).collect(Collectors.joining()) : text;
  }
}

package dev.talaria.recording;

import dev.talaria.json.Json;
import dev.talaria.json.JsonStrings;
import dev.talaria.json.Limits;
import dev.talaria.json.Utf8;
import dev.talaria.protocol.Methods;
import dev.talaria.store.Units;
import java.io.ByteArrayOutputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.node.StringNode;

/** Picks an envelope's fields out of the token stream, checking the syntax of the rest. */
final class EnvelopeReader {
  private static final int LONGEST_NAME = 200;

  private final JsonParser parser;
  private String version = "";
  private String id = "";
  private String cancelledId = "";
  private String method = "";
  private String name = "";
  private Status status = Status.NONE;
  private boolean tooDeep;

  private EnvelopeReader(JsonParser parser) {
    this.parser = parser;
  }

  static Envelope read(byte[] bytes) {
    if (!startsLikeJson(bytes)) {
      return Envelope.NONE;
    }
    Envelope envelope = read(bytes, false);
    return envelope.isMessage() || Utf8.isValid(bytes) ? envelope : read(Utf8.repair(bytes), false);
  }

  private static Envelope read(byte[] bytes, boolean flattened) {
    try (JsonParser parser = Json.tokens(bytes)) {
      EnvelopeReader reader = new EnvelopeReader(parser);
      Role role = reader.document();
      if (reader.tooDeep) {
        return flattened ? Envelope.NONE : read(flatten(bytes), true);
      }
      return role == Role.NONE ? Envelope.NONE : reader.envelope(role, flattened);
    } catch (JacksonException notJson) {
      return Envelope.NONE;
    }
  }

  private static boolean startsLikeJson(byte[] bytes) {
    for (byte next : bytes) {
      if (next < 0 || next > ' ') {
        return next == '{' || next == '[';
      }
    }
    return false;
  }

  private Envelope envelope(Role role, boolean flattened) {
    boolean versioned = version.equals("2.0");
    if (role == Role.BATCH) {
      return new Envelope(role, "", "", "", Status.NONE, versioned, flattened);
    }
    String about = role == Role.NOTIFICATION && method.equals(Methods.CANCELLED) ? cancelledId : id;
    Status outcome = role == Role.RESPONSE ? status : Status.NONE;
    return new Envelope(role, about, method, name, outcome, versioned, flattened);
  }

  private Role document() {
    boolean batch = parser.nextToken() == JsonToken.START_ARRAY;
    int open = batch ? 1 : 0;
    int depth = 1;
    String field = "";
    String inner = "";
    while (depth > 0) {
      JsonToken token = parser.nextToken();
      if (token == JsonToken.PROPERTY_NAME) {
        field = depth == open + 1 ? parser.currentName() : field;
        inner = parser.currentName();
      } else if (token.isStructEnd()) {
        depth--;
      } else {
        if (depth == open + 1) {
          outer(field, token);
        } else if (depth == open + 2) {
          inner(field, inner, token);
        }
        if (token.isStructStart() && ++depth > Limits.CURRENT.depth()) {
          tooDeep = true;
          return Role.NONE;
        }
      }
    }
    return parser.nextToken() != null ? Role.NONE : role(batch);
  }

  /** JSON log lines have fields like these too, so without a version only an answer counts. */
  private Role role(boolean batch) {
    if (version.isEmpty()) {
      return !batch && !id.isEmpty() && method.isEmpty() && status != Status.NONE
          ? Role.RESPONSE
          : Role.NONE;
    }
    if (batch) {
      return Role.BATCH;
    }
    if (!method.isEmpty()) {
      return id.isEmpty() ? Role.NOTIFICATION : Role.REQUEST;
    }
    return status != Status.NONE || !id.isEmpty() ? Role.RESPONSE : Role.NONE;
  }

  private void outer(String field, JsonToken token) {
    switch (field) {
      case "jsonrpc" -> version = parser.getString();
      case "id" -> id = id(token);
      case "method" -> method = token == JsonToken.VALUE_STRING ? shortText() : "";
      case "result" -> status = status == Status.NONE ? Status.OK : status;
      case "error" -> status = token == JsonToken.VALUE_NULL ? status : Status.ERROR;
      default -> {}
    }
  }

  private void inner(String field, String key, JsonToken token) {
    boolean string = token == JsonToken.VALUE_STRING;
    if (field.equals("params")) {
      if (string && (key.equals("name") || key.equals("uri") || key.equals("level"))) {
        name = shortText();
      } else if (key.equals("requestId")) {
        cancelledId = id(token);
      }
    } else if (field.equals("result") && status != Status.ERROR) {
      if (key.equals("isError") && token == JsonToken.VALUE_TRUE) {
        status = Status.TOOL_ERROR;
      } else if (string
          && key.equals("resultType")
          && parser.getString().equals("input_required")) {
        status = Status.INPUT_REQUIRED;
      }
    }
  }

  private String id(JsonToken token) {
    if (token == JsonToken.VALUE_STRING) {
      return Json.write(StringNode.valueOf(parser.getString()));
    }
    return token.isNumeric() ? parser.getString() : "";
  }

  private String shortText() {
    return Units.shorten(parser.getString(), LONGEST_NAME);
  }

  /** Empties every container below the envelope, so that an id after the deep part is found. */
  private static byte[] flatten(byte[] json) {
    ByteArrayOutputStream flat = new ByteArrayOutputStream();
    int depth = 0;
    int at = 0;
    while (at < json.length) {
      byte next = json[at];
      int end = next == '"' ? Math.min(JsonStrings.end(json, at + 1) + 1, json.length) : at + 1;
      depth -= next == '}' || next == ']' ? 1 : 0;
      if (depth < 3) {
        flat.write(json, at, end - at);
      }
      depth += next == '{' || next == '[' ? 1 : 0;
      at = end;
    }
    return flat.toByteArray();
  }
}

package dev.talaria.input;

import dev.talaria.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The three answers to an elicitation. */
public enum Consent {
  ACCEPT,
  /** An explicit no. */
  DECLINE,
  /** No choice was made. */
  CANCEL;

  public static Optional<Consent> of(String action) {
    return Stream.of(values()).filter(each -> each.action().equals(action)).findAny();
  }

  public String action() {
    return name().toLowerCase(Locale.ROOT);
  }

  public ObjectNode result() {
    return Json.object().put("action", action());
  }

  static List<String> objections(JsonNode result) {
    return of(Json.text(result, "action")).isPresent()
        ? List.of()
        : List.of("The action must be accept, decline or cancel");
  }
}

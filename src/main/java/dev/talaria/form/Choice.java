package dev.talaria.form;

import dev.talaria.json.Json;
import tools.jackson.databind.JsonNode;

/** One value of an enum, with the title that the schema gives it, if any. */
public record Choice(JsonNode value, String title) {
  /** The value as a person would type it. */
  public String text() {
    return value.isString() ? value.stringValue() : Json.write(value);
  }
}

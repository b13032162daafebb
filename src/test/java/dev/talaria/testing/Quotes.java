package dev.talaria.testing;

import dev.talaria.json.Json;
import tools.jackson.databind.JsonNode;

/** JSON that is written with single quotes, to spare a test the backslashes. */
public final class Quotes {
  private Quotes() {}

  public static String doubled(String text) {
    return text.replace('\'', '"');
  }

  public static JsonNode json(String text) {
    return Json.literal(doubled(text));
  }
}

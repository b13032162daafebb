package dev.talaria.form;

import dev.talaria.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The sorts of value that a field can take, each with its own control. */
public enum Kind {
  STRING("string", "a string"),
  INTEGER("integer", "an integer"),
  NUMBER("number", "a number"),
  BOOLEAN("boolean", "true or false"),
  OBJECT("object", "an object"),
  ARRAY("array", "an array"),
  NULL("null", "null"),
  /** One of a list of values. */
  CHOICE("choice", "a listed value"),
  /** Whatever JSON. */
  ANY("any", "any value");

  private static final List<Kind> TYPES =
      List.of(STRING, INTEGER, NUMBER, BOOLEAN, OBJECT, ARRAY, NULL);

  private final String word;
  private final String phrase;

  Kind(String word, String phrase) {
    this.word = word;
    this.phrase = phrase;
  }

  /** The name that {@code type} uses. */
  public String word() {
    return word;
  }

  /** What follows "Must be". */
  String phrase() {
    return phrase;
  }

  static Optional<Kind> named(JsonNode type) {
    String name = type.isString() ? type.stringValue() : "";
    return TYPES.stream().filter(kind -> kind.word.equals(name)).findFirst();
  }

  /** The types that a schema allows; none where it names no type, or one that is unknown. */
  static List<Kind> declaredBy(JsonNode schema) {
    JsonNode type = schema.path("type");
    if (type.isMissingNode()) {
      return List.of();
    }
    List<Kind> kinds = new ArrayList<>();
    for (JsonNode name : type.isArray() ? type.values() : List.of(type)) {
      Optional<Kind> kind = named(name);
      if (kind.isEmpty()) {
        return List.of();
      }
      kinds.add(kind.get());
    }
    if (Json.isTrue(schema.path("nullable"))) {
      kinds.add(NULL);
    }
    return kinds;
  }

  boolean includes(JsonNode value) {
    return switch (this) {
      case STRING -> value.isString();
      case INTEGER ->
          value.isIntegralNumber()
              || (value.isNumber() && value.decimalValue().stripTrailingZeros().scale() <= 0);
      case NUMBER -> value.isNumber();
      case BOOLEAN -> value.isBoolean();
      case OBJECT -> value.isObject();
      case ARRAY -> value.isArray();
      case NULL -> value.isNull();
      case CHOICE, ANY -> true;
    };
  }
}

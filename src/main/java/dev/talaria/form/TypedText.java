package dev.talaria.form;

import dev.talaria.json.Json;
import dev.talaria.json.JsonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Reads what a person typed as a value of one shape. Only JSON can say null. */
final class TypedText {
  private static final Pattern NUMBER =
      Pattern.compile("(?:\\+|(-))?(?=\\.?\\d)0*+(\\d*+)(?:\\.(\\d*+))?([eE][+-]?\\d++)?");

  private TypedText() {}

  /** The values that the text could mean, the likeliest first. They may still break a rule. */
  static List<JsonNode> meanings(Shape shape, String text) {
    return switch (shape.kind()) {
      case STRING -> List.of(StringNode.valueOf(text));
      case INTEGER, NUMBER -> number(text).stream().toList();
      case BOOLEAN -> truth(text).stream().toList();
      case OBJECT, ARRAY -> Json.tryParse(text).filter(shape.kind()::includes).stream().toList();
      case CHOICE -> choices(shape, text);
      case ANY -> literals(text);
      case NULL -> List.of();
    };
  }

  private static List<JsonNode> literals(String text) {
    List<JsonNode> values = new ArrayList<>(List.of(StringNode.valueOf(text)));
    number(text)
        .or(() -> truth(text))
        .or(() -> Json.tryParse(text).filter(JsonNode::isContainer))
        .ifPresent(values::add);
    return values;
  }

  private static List<JsonNode> choices(Shape shape, String text) {
    List<JsonNode> values = new ArrayList<>();
    for (JsonNode literal : literals(text)) {
      shape.choices().stream()
          .map(Choice::value)
          .filter(value -> Json.same(value, literal))
          .forEach(values::add);
    }
    shape.choices().stream()
        .filter(choice -> !text.isEmpty() && choice.title().equals(text))
        .forEach(choice -> values.add(choice.value()));
    return values;
  }

  /** Keeps the spelling, except for what JSON forbids: {@code +1}, {@code 007} and {@code .5}. */
  static Optional<JsonNode> number(String text) {
    Matcher number = NUMBER.matcher(text.strip());
    if (!number.matches()) {
      return Optional.empty();
    }
    String fraction = Objects.toString(number.group(3), "");
    return Json.tryParse(
        Objects.toString(number.group(1), "")
            + (number.group(2).isEmpty() ? "0" : number.group(2))
            + (fraction.isEmpty() ? "" : "." + fraction)
            + Objects.toString(number.group(4), ""));
  }

  private static Optional<JsonNode> truth(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    return word.equals("true") || word.equals("false") ? Json.tryParse(word) : Optional.empty();
  }

  /** Says why text means nothing in any of the shapes. */
  static String whyNot(List<Shape> shapes, String text) {
    List<String> wanted = new ArrayList<>();
    for (Shape shape : shapes) {
      if (shape.kind() == Kind.CHOICE) {
        shape.choices().forEach(choice -> wanted.add(Json.write(choice.value())));
      } else if (shape.kind() == Kind.OBJECT || shape.kind() == Kind.ARRAY) {
        wanted.add(shape.kind().phrase() + " in JSON");
      } else {
        wanted.add(shape.kind().phrase());
      }
    }
    String message =
        Violation.wanting(Violation.Reason.TYPE, wanted.stream().distinct().toList()).message();
    if (text.startsWith("{") || text.startsWith("[")) {
      try {
        Json.parse(text);
      } catch (JsonException e) {
        return message + ". " + notJson(e);
      }
    }
    return message;
  }

  static String notJson(JsonException e) {
    return "Not JSON at line %d, column %d: %s".formatted(e.line(), e.column(), e.getMessage());
  }
}

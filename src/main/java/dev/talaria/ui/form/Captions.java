package dev.talaria.ui.form;

import dev.talaria.form.Choice;
import dev.talaria.form.Field;
import dev.talaria.form.Kind;
import dev.talaria.form.Shape;
import dev.talaria.json.Json;
import dev.talaria.ui.viewer.Glyphs;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The short descriptions beside a field's name and in the branch picker. */
final class Captions {
  private Captions() {}

  /** For example "integer or null, 1 to 10". */
  static String summary(Field field, @Nullable Shape shown) {
    List<String> types =
        new ArrayList<>(field.shapes().stream().map(Captions::type).distinct().toList());
    if (field.declaresNull()) {
      types.add("null");
    }
    List<String> parts = new ArrayList<>();
    parts.add(types.isEmpty() ? "takes no value" : String.join(" or ", types));
    if (shown != null) {
      parts.add(shown.format());
      parts.add(range(shown, "minimum", "maximum", ""));
      parts.add(bound(shown, "exclusiveMinimum", "over "));
      parts.add(bound(shown, "exclusiveMaximum", "under "));
      parts.add(range(shown, "minLength", "maxLength", "length "));
      parts.add(range(shown, "minItems", "maxItems", "length "));
    }
    parts.add(field.deprecated() ? "deprecated" : "");
    parts.removeIf(String::isEmpty);
    return Glyphs.line(String.join(", ", parts), 120);
  }

  /** A title that says more than the name does. pydantic titles {@code max_age} "Max Age". */
  static String title(Field field, String name) {
    return letters(field.title()).equals(letters(name)) ? "" : Glyphs.line(field.title(), 80);
  }

  /** Tells a branch from the others by its title, its tag or its properties. */
  static String branch(Shape shape) {
    if (!shape.title().isEmpty()) {
      return Glyphs.line(shape.title(), 60);
    }
    for (String name : shape.names()) {
      Optional<JsonNode> tag = shape.property(name).constant();
      if (tag.isPresent()) {
        return Glyphs.line(name + ": " + Json.text(tag.get()), 60);
      }
    }
    String text =
        switch (shape.kind()) {
          case OBJECT ->
              shape.names().isEmpty() ? "object" : "{" + String.join(", ", shape.names()) + "}";
          case CHOICE ->
              shape.choices().stream()
                  .limit(8)
                  .map(Choice::text)
                  .collect(Collectors.joining(" | "));
          default -> type(shape) + (shape.format().isEmpty() ? "" : ", " + shape.format());
        };
    return Glyphs.line(text, 60);
  }

  static String choice(Choice choice) {
    // Quotes tell the string "1" from the number 1, and make the empty string visible.
    boolean ambiguous = choice.text().isBlank() || Json.tryParse(choice.text()).isPresent();
    String text = ambiguous ? Json.write(choice.value()) : choice.text();
    return Glyphs.line(choice.title().isEmpty() ? text : choice.title() + " (" + text + ")", 120);
  }

  private static String type(Shape shape) {
    if (shape.kind() == Kind.ARRAY && shape.positions() > 0) {
      return "tuple";
    }
    if (shape.kind() == Kind.ARRAY) {
      List<Shape> items = shape.item(0).shapes();
      boolean plain = items.size() == 1 && items.getFirst().kind() != Kind.ANY;
      return plain ? "array of " + items.getFirst().kind().word() + "s" : "array";
    }
    if (shape.kind() == Kind.ANY) {
      return "any value";
    }
    return shape.choices().size() == 1 ? "constant" : shape.kind().word();
  }

  private static String range(Shape shape, String least, String most, String prefix) {
    String from = bound(shape, least, "");
    String to = bound(shape, most, "");
    if (from.isEmpty() || to.isEmpty()) {
      return from.isEmpty() ? bound(shape, most, prefix + "up to ") : prefix + from + " or more";
    }
    return prefix + (from.equals(to) ? from : from + " to " + to);
  }

  /** zod bounds every integer by 2^53, which is noise in a caption. */
  private static String bound(Shape shape, String keyword, String prefix) {
    JsonNode limit = shape.keyword(keyword);
    boolean telling = limit.isNumber() && !Json.write(limit).endsWith("9007199254740991");
    return telling ? prefix + Json.write(limit) : "";
  }

  private static String letters(String text) {
    return text.replaceAll("[\\s_.-]", "").toLowerCase(Locale.ROOT);
  }
}

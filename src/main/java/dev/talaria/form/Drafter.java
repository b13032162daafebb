package dev.talaria.form;

import dev.talaria.json.Json;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Spreads a JSON value over a form's fields. What no control can hold exactly stays JSON. */
final class Drafter {
  /** Past these, controls would be slower to build and harder to read than the JSON. */
  private static final int MOST_ENTRIES = 50;

  private static final int MOST_CONTROLS = 200;
  private static final int LONGEST_TEXT = 20_000;
  private static final int DEEPEST = 16;

  private final Validator validator;
  private int controls;
  private int depth;

  Drafter(Schema document) {
    this.validator = new Validator(document);
  }

  Draft draft(Field field, JsonNode value) {
    if (value.isMissingNode()) {
      return Draft.UNSET;
    }
    controls++;
    Optional<Shape> shape =
        field.shapes().stream()
            .filter(candidate -> holds(candidate, value))
            .min(Comparator.comparing(s -> Fit.of(s, value, validator.violations(s, value))));
    if (shape.isEmpty() || isValidOnlyElsewhere(field, shape.get(), value)) {
      return Draft.exactly(value);
    }
    depth++;
    Draft entry = entry(shape.get(), value);
    depth--;
    return new Draft.As(shape.get(), entry);
  }

  /** Picking a branch must not make a problem of a value that the schema accepts. */
  private boolean isValidOnlyElsewhere(Field field, Shape shape, JsonNode value) {
    return field.shapes().size() > 1
        && !validator.violations(shape, value).isEmpty()
        && validator.accepts(field, value);
  }

  private boolean holds(Shape shape, JsonNode value) {
    return switch (shape.kind()) {
      case STRING, ANY -> isTypable(value);
      case INTEGER, NUMBER -> value.isNumber() || isMistypedNumber(value);
      case BOOLEAN -> value.isBoolean();
      case CHOICE ->
          shape.choices().stream().anyMatch(c -> Json.write(c.value()).equals(Json.write(value)));
      case OBJECT, ARRAY ->
          shape.kind().includes(value)
              && value.size() <= MOST_ENTRIES + shape.names().size()
              && controls < MOST_CONTROLS
              && depth < DEEPEST
              && value.propertyNames().stream().allMatch(Drafter::isOneLine);
      case NULL -> false;
    };
  }

  /** Text controls drop every control character but the line feed and the tab. */
  private static boolean isTypable(JsonNode value) {
    return value.isString()
        && value.stringValue().length() <= LONGEST_TEXT
        && isOneLine(value.stringValue().replace('\n', ' ').replace('\t', ' '));
  }

  private static boolean isOneLine(String text) {
    return text.chars().noneMatch(Character::isISOControl);
  }

  private static boolean isMistypedNumber(JsonNode value) {
    String text = value.isString() ? value.stringValue() : "";
    return !text.isEmpty()
        && isTypable(value)
        && isOneLine(text)
        && TypedText.number(text).isEmpty();
  }

  private Draft entry(Shape shape, JsonNode value) {
    return switch (shape.kind()) {
      case OBJECT ->
          new Draft.Members(
              value.properties().stream()
                  .map(p ->
                      new Draft.Member(p.getKey(), draft(shape.property(p.getKey()), p.getValue())))
                  .toList());
      case ARRAY ->
          new Draft.Items(
              IntStream.range(0, value.size())
                  .mapToObj(i -> draft(shape.item(i), value.path(i)))
                  .toList());
      case CHOICE, BOOLEAN -> Draft.exactly(value);
      default -> new Draft.Text(Json.text(value));
    };
  }
}

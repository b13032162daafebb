package dev.talaria.form;

import dev.talaria.json.Json;
import dev.talaria.json.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the path of a word. The schema decides whether a dot is part of a name. */
final class WordPath {
  private static final Pattern INDEX = Pattern.compile("\\[(\\d{1,9})]|\\.(\\d{1,9})(?=$|[.\\[])");
  static final Pattern QUOTED = Pattern.compile("\\[(\"(?:[^\"\\\\]++|\\\\.)*+\")]");
  private static final Pattern NAME = Pattern.compile("[^.\\[]+");

  private List<Field> fields;
  private String rest;

  private WordPath(Field root, String text) {
    this.fields = List.of(root);
    this.rest = text.isEmpty() || QUOTED.matcher(text).lookingAt() ? text : "." + text;
  }

  static Optional<FieldPath> parse(Field root, String text) {
    return new WordPath(root, text).parse();
  }

  private Optional<FieldPath> parse() {
    List<FieldPath.Step> steps = new ArrayList<>();
    while (!rest.isEmpty()) {
      FieldPath.Step step = next();
      if (step == null || steps.size() == Limits.CURRENT.depth()) {
        return Optional.empty();
      }
      steps.add(step);
      fields = Values.children(fields, step);
    }
    return Optional.of(new FieldPath(steps));
  }

  private FieldPath.@Nullable Step next() {
    Matcher quoted = QUOTED.matcher(rest);
    if (quoted.lookingAt()) {
      rest = rest.substring(quoted.end());
      return Json.tryParse(quoted.group(1)).map(n -> new FieldPath.Key(Json.text(n))).orElse(null);
    }
    Matcher index = INDEX.matcher(rest);
    if (index.lookingAt() && (index.group(1) != null || isOnlyArray())) {
      rest = rest.substring(index.end());
      return new FieldPath.Index(Integer.parseInt(index.group(index.group(1) != null ? 1 : 2)));
    }
    String name = rest.startsWith(".") ? name(rest.substring(1)) : null;
    if (name == null) {
      return null;
    }
    rest = rest.substring(1 + name.length());
    return new FieldPath.Key(name);
  }

  private @Nullable String name(String text) {
    Optional<String> declared =
        objects().stream()
            .flatMap(shape -> shape.names().stream())
            .filter(n -> text.equals(n) || text.startsWith(n + ".") || text.startsWith(n + "["))
            .max(Comparator.comparingInt(String::length));
    if (declared.isPresent()) {
      return declared.get();
    }
    Matcher name = NAME.matcher(text);
    if (!name.lookingAt()) {
      return null;
    }
    // In a map of plain values nothing can be nested, so labels.app.io/name has one key.
    List<Field> values = Values.children(fields, new FieldPath.Key(name.group()));
    boolean plain =
        values.stream()
            .allMatch(
                f -> f.containers(Kind.OBJECT).isEmpty() && f.containers(Kind.ARRAY).isEmpty());
    return plain ? text : name.group();
  }

  private boolean isOnlyArray() {
    return objects().isEmpty() && fields.stream().anyMatch(f -> !f.shapes(Kind.ARRAY).isEmpty());
  }

  private List<Shape> objects() {
    return fields.stream().flatMap(field -> field.containers(Kind.OBJECT).stream()).toList();
  }
}

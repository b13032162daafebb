package dev.talaria.form;

import dev.talaria.json.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Multiplies out references, {@code allOf}, unions and type lists into a flat list of shapes. */
final class Alternatives {
  private static final int MOST_STEPS = 50_000;
  private static final int DEEPEST = 200;

  /** A branch with none of these only adds rules, as in "either a or b is required". */
  private static final List<String> STRUCTURAL =
      List.of(
          "type",
          "$ref",
          "$dynamicRef",
          "const",
          "enum",
          "properties",
          "items",
          "prefixItems",
          "allOf",
          "anyOf",
          "oneOf");

  private final Schema document;
  private final Set<Identity> open = new HashSet<>();
  private int steps;

  Alternatives(Schema document) {
    this.document = document;
  }

  List<Shape> of(List<JsonNode> parts) {
    List<List<JsonNode>> branches;
    try {
      branches = allOf(parts);
    } catch (TooMuchWork e) {
      branches = List.of(common(parts));
    }
    Set<Identity> shared = new HashSet<>();
    common(parts).forEach(part -> shared.add(new Identity(part)));
    List<Shape> shapes = new ArrayList<>();
    for (List<JsonNode> branch : branches) {
      List<JsonNode> own = branch.stream().filter(p -> !shared.contains(new Identity(p))).toList();
      shapes.addAll(shapes(branch, title(own)));
    }
    return withChoicesJoined(shapes, parts);
  }

  /** The schemas that apply whichever branch is taken. */
  List<JsonNode> common(List<JsonNode> parts) {
    List<JsonNode> found = new ArrayList<>();
    Set<Identity> seen = new HashSet<>();
    Deque<JsonNode> waiting = new ArrayDeque<>(parts);
    while (!waiting.isEmpty()) {
      JsonNode part = waiting.removeFirst();
      if (part.isObject() && seen.add(new Identity(part))) {
        found.add(part);
        waiting.add(document.references().target(part));
        waiting.addAll(Json.items(part.path("allOf")));
      }
    }
    return found;
  }

  private List<List<JsonNode>> allOf(List<JsonNode> parts) {
    List<List<JsonNode>> branches = List.of(List.of());
    for (JsonNode part : parts) {
      branches = product(branches, expand(part));
    }
    return branches;
  }

  private List<List<JsonNode>> expand(JsonNode schema) {
    if (Schema.refusesAll(schema)) {
      return List.of();
    }
    if (!schema.isObject() || !open.add(new Identity(schema))) {
      return List.of(List.of());
    }
    if (open.size() > DEEPEST) {
      throw new TooMuchWork();
    }
    List<List<JsonNode>> branches = List.of(List.of(schema));
    branches = product(branches, expand(document.references().target(schema)));
    branches = product(branches, allOf(Json.items(schema.path("allOf"))));
    for (String keyword : List.of("anyOf", "oneOf")) {
      List<JsonNode> options = Json.items(schema.path(keyword));
      if (options.stream().anyMatch(option -> STRUCTURAL.stream().anyMatch(option::has))) {
        List<List<JsonNode>> union = new ArrayList<>();
        options.forEach(option -> union.addAll(expand(option)));
        branches = product(branches, union);
      }
    }
    open.remove(new Identity(schema));
    return branches;
  }

  private List<List<JsonNode>> product(List<List<JsonNode>> left, List<List<JsonNode>> right) {
    List<List<JsonNode>> branches = new ArrayList<>();
    for (List<JsonNode> first : left) {
      for (List<JsonNode> second : right) {
        steps += first.size() + second.size();
        if (steps > MOST_STEPS) {
          throw new TooMuchWork();
        }
        branches.add(Stream.concat(first.stream(), second.stream()).toList());
      }
    }
    return branches;
  }

  private List<Shape> shapes(List<JsonNode> branch, String title) {
    List<Kind> kinds = kinds(branch);
    if (branch.stream().allMatch(part -> Keywords.listed(part).isEmpty())) {
      return kinds.stream().map(k -> new Shape(document, k, branch, List.of(), title)).toList();
    }
    List<Choice> choices = choices(branch, kinds, title);
    List<Choice> values = choices.stream().filter(choice -> !choice.value().isNull()).toList();
    List<Shape> shapes = new ArrayList<>();
    if (!values.isEmpty()) {
      shapes.add(new Shape(document, Kind.CHOICE, branch, values, ""));
    }
    if (values.size() < choices.size()) {
      shapes.add(new Shape(document, Kind.NULL, branch, List.of(), ""));
    }
    return shapes;
  }

  private static List<Kind> kinds(List<JsonNode> branch) {
    List<List<Kind>> declared =
        branch.stream().map(Kind::declaredBy).filter(kinds -> !kinds.isEmpty()).toList();
    if (declared.isEmpty()) {
      return List.of(implied(branch));
    }
    return declared.stream()
        .flatMap(List::stream)
        .distinct()
        .filter(kind -> declared.stream().allMatch(allowed -> allows(allowed, kind)))
        .toList();
  }

  private static boolean allows(List<Kind> allowed, Kind kind) {
    return allowed.contains(kind) || (kind == Kind.INTEGER && allowed.contains(Kind.NUMBER));
  }

  private static Kind implied(List<JsonNode> branch) {
    for (JsonNode part : branch) {
      if (part.has("properties") || part.has("additionalProperties")) {
        return Kind.OBJECT;
      }
      if (part.has("items") || part.has("prefixItems")) {
        return Kind.ARRAY;
      }
    }
    return Kind.ANY;
  }

  private static List<Choice> choices(List<JsonNode> branch, List<Kind> kinds, String title) {
    List<JsonNode> lists =
        branch.stream().filter(part -> !Keywords.listed(part).isEmpty()).toList();
    List<JsonNode> values = Keywords.listed(lists.getLast());
    List<Choice> choices = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      JsonNode value = values.get(i);
      boolean inAll =
          lists.subList(0, lists.size() - 1).stream()
              .allMatch(part -> Keywords.listed(part).stream().anyMatch(v -> Json.same(v, value)));
      if (inAll && kinds.stream().anyMatch(kind -> kind.includes(value))) {
        String name = Json.text(lists.getLast().path("enumNames").path(i));
        choices.add(new Choice(value, name.isEmpty() && values.size() == 1 ? title : name));
      }
    }
    return choices;
  }

  /** A union of constants is one list to pick from. */
  private List<Shape> withChoicesJoined(List<Shape> shapes, List<JsonNode> parts) {
    List<Shape> lists = shapes.stream().filter(shape -> shape.kind() == Kind.CHOICE).toList();
    if (lists.size() < 2) {
      return List.copyOf(shapes);
    }
    List<Choice> all = lists.stream().flatMap(shape -> shape.choices().stream()).toList();
    List<Shape> joined = new ArrayList<>(shapes);
    joined.removeIf(shape -> shape.kind() == Kind.CHOICE);
    joined.add(
        shapes.indexOf(lists.getFirst()), new Shape(document, Kind.CHOICE, common(parts), all, ""));
    return List.copyOf(joined);
  }

  private static String title(List<JsonNode> own) {
    String name = "";
    for (JsonNode part : own.reversed()) {
      if (part.path("title").isString()) {
        return Json.text(part, "title");
      }
      String reference = References.in(part);
      if (name.isEmpty() && reference != null && reference.matches("#/(\\$defs|definitions)/.*")) {
        name = reference.substring(reference.lastIndexOf('/') + 1);
      }
    }
    return name;
  }
}

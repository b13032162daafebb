package dev.talaria.replay.diff;

import dev.talaria.json.Json;
import dev.talaria.json.Limits;
import dev.talaria.text.Alignment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/**
 * Compares two results by meaning. Key order and the spelling of numbers do not count, listed
 * tools, prompts and resources match by name, and a string that holds JSON is compared as JSON.
 */
public final class Diff {
  /** The lists of a result whose order means nothing, with the key that names their items. */
  private static final Map<String, String> NAMED_LISTS =
      Map.of(
          "tools", "name",
          "prompts", "name",
          "resources", "uri",
          "resourceTemplates", "uriTemplate");

  private static final Set<String> SCHEMA_SETS = Set.of("required", "enum", "type");

  private final List<Difference> found = new ArrayList<>();

  /** The path being visited. It is copied only where something differs. */
  private final List<DiffPath.Step> path = new ArrayList<>();

  private Diff() {}

  public static List<Difference> between(JsonNode before, JsonNode after) {
    Diff diff = new Diff();
    diff.compare(before, after);
    return List.copyOf(diff.found);
  }

  /** The object or array that a string holds, if it holds one. */
  public static Optional<JsonNode> embedded(JsonNode node) {
    if (!node.isString()) {
      return Optional.empty();
    }
    int first = node.stringValue().chars().filter(c -> c > ' ').findFirst().orElse(0);
    return first == '{' || first == '[' ? Json.tryParse(node.stringValue()) : Optional.empty();
  }

  private void compare(JsonNode before, JsonNode after) {
    if (before.isObject() && after.isObject()) {
      objects(before, after);
    } else if (before.isArray() && after.isArray()) {
      arrays(before, after);
    } else if (!Json.same(before, after) && !comparedAsJson(before, after)) {
      found.add(new Difference(new DiffPath(path), before, after));
    }
  }

  private boolean comparedAsJson(JsonNode before, JsonNode after) {
    Optional<JsonNode> first =
        path.size() < Limits.CURRENT.depth() ? embedded(before) : Optional.empty();
    Optional<JsonNode> second = first.isPresent() ? embedded(after) : Optional.empty();
    if (first.isEmpty() || second.isEmpty()) {
      return false;
    }
    compare(first.get(), second.get());
    return true;
  }

  private void objects(JsonNode before, JsonNode after) {
    Set<String> keys = new LinkedHashSet<>(before.propertyNames());
    keys.addAll(after.propertyNames());
    for (String key : keys) {
      below(new DiffPath.Step(key, -1), before.path(key), after.path(key));
    }
  }

  private void arrays(JsonNode before, JsonNode after) {
    String nameKey = path.size() == 1 ? NAMED_LISTS.get(path.getFirst().name()) : null;
    if (nameKey != null && allNamed(before, nameKey) && allNamed(after, nameKey)) {
      byName(before, after, nameKey);
    } else if (before.size() != after.size()) {
      for (Alignment.Pair pair : Alignment.of(spellings(before), spellings(after))) {
        item(
            pair.left() < 0 ? pair.right() : pair.left(),
            before.path(pair.left()),
            after.path(pair.right()));
      }
    } else if (!isSchemaSet()
        || !Set.copyOf(spellings(before)).equals(Set.copyOf(spellings(after)))) {
      for (int i = 0; i < before.size(); i++) {
        item(i, before.get(i), after.get(i));
      }
    }
  }

  private boolean isSchemaSet() {
    return path.size() > 3
        && path.getFirst().name().equals("tools")
        && SCHEMA_SETS.contains(path.getLast().name());
  }

  private static boolean allNamed(JsonNode list, String nameKey) {
    return list.valueStream().allMatch(item -> item.path(nameKey).isString());
  }

  /** Items that share a name match in their order. */
  private void byName(JsonNode before, JsonNode after, String nameKey) {
    Map<String, Deque<Integer>> unmatched = new LinkedHashMap<>();
    for (int i = 0; i < after.size(); i++) {
      unmatched.computeIfAbsent(Json.text(after.get(i), nameKey), _ -> new ArrayDeque<>()).add(i);
    }
    for (int i = 0; i < before.size(); i++) {
      String name = Json.text(before.get(i), nameKey);
      Deque<Integer> places = unmatched.get(name);
      JsonNode partner =
          places == null || places.isEmpty() ? Json.missing() : after.get(places.remove());
      below(new DiffPath.Step(name, i), before.get(i), partner);
    }
    unmatched.forEach((name, places) ->
        places.forEach(i -> below(new DiffPath.Step(name, i), Json.missing(), after.get(i))));
  }

  private void item(int index, JsonNode before, JsonNode after) {
    below(new DiffPath.Step(Integer.toString(index), index), before, after);
  }

  private void below(DiffPath.Step step, JsonNode before, JsonNode after) {
    path.add(step);
    compare(before, after);
    path.removeLast();
  }

  private static List<String> spellings(JsonNode array) {
    return array.valueStream().map(Diff::canonical).toList();
  }

  /** A spelling that equal values share, whatever their key order. */
  public static String canonical(JsonNode value) {
    StringBuilder text = new StringBuilder();
    canonical(value, text);
    return text.toString();
  }

  private static void canonical(JsonNode value, StringBuilder text) {
    if (value.isObject()) {
      text.append('{');
      for (String key : new TreeSet<>(value.propertyNames())) {
        canonical(value.get(key), text.append(key.length()).append(':').append(key));
      }
      text.append('}');
    } else if (value.isArray()) {
      text.append('[');
      value.forEach(item -> canonical(item, text));
      text.append(']');
    } else if (value.isNumber() && value.decimalValue().precision() < 1000) {
      text.append(value.decimalValue().stripTrailingZeros()).append(',');
    } else {
      text.append(value.isMissingNode() ? "" : Json.write(value)).append(',');
    }
  }
}

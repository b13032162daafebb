package dev.talaria.replay.diff;

import dev.talaria.json.Json;
import dev.talaria.replay.diff.SchemaChange.Effect;
import dev.talaria.text.Units;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds where a JSON Schema came to refuse more values, or to allow more. */
final class SchemaComparison {
  private static final int MOST_CHANGES = 100;
  private static final int DEEPEST = 64;
  private static final Set<String> LOWER_BOUNDS =
      Set.of("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties");
  private static final Set<String> UPPER_BOUNDS =
      Set.of("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties");

  /** Keywords that narrow when added and widen when removed; a changed one may do both. */
  private static final Set<String> CONSTRAINTS =
      Set.of(
          "pattern",
          "multipleOf",
          "not",
          "if",
          "then",
          "else",
          "contains",
          "prefixItems",
          "propertyNames",
          "patternProperties",
          "dependentRequired",
          "dependentSchemas",
          "dependencies",
          "unevaluatedProperties",
          "unevaluatedItems",
          "$ref");

  private final JsonNode oldRoot;
  private final JsonNode newRoot;

  /** By the identity of both schemas, which ends recursion and spares repeated work. */
  private final IdentityHashMap<JsonNode, IdentityHashMap<JsonNode, List<SchemaChange>>> known =
      new IdentityHashMap<>();

  private int depth;

  private SchemaComparison(JsonNode oldRoot, JsonNode newRoot) {
    this.oldRoot = oldRoot;
    this.newRoot = newRoot;
  }

  static List<SchemaChange> between(JsonNode before, JsonNode after) {
    return new SchemaComparison(before, after).schemas(before, after);
  }

  private List<SchemaChange> schemas(JsonNode before, JsonNode after) {
    IdentityHashMap<JsonNode, List<SchemaChange>> partners =
        known.computeIfAbsent(before, _ -> new IdentityHashMap<>());
    List<SchemaChange> changes = partners.putIfAbsent(after, List.of());
    if (changes != null || depth >= DEEPEST) {
      return changes == null ? List.of() : changes;
    }
    depth++;
    changes =
        alternatives(SchemaBranches.of(before, oldRoot), SchemaBranches.of(after, newRoot)).stream()
            .distinct()
            .limit(MOST_CHANGES)
            .toList();
    depth--;
    partners.put(after, changes);
    return changes;
  }

  /** Each old alternative is compared with the new one that comes nearest to it. */
  private List<SchemaChange> alternatives(List<ObjectNode> before, List<ObjectNode> after) {
    List<SchemaChange> changes = new ArrayList<>();
    Set<Integer> used = new HashSet<>();
    boolean lost = false;
    boolean retyped = false;
    for (ObjectNode old : before) {
      List<SchemaChange> best = null;
      int chosen = -1;
      for (int i = 0; i < after.size() && (best == null || !best.isEmpty()); i++) {
        if (holds(after.get(i), old)) {
          List<SchemaChange> candidate = branch(old, after.get(i));
          if (best == null || weight(candidate) < weight(best)) {
            best = candidate;
            chosen = i;
          }
        }
      }
      if (best == null) {
        lost = true;
      } else {
        changes.addAll(best);
        used.add(chosen);
      }
    }
    for (ObjectNode now : after) {
      retyped |= before.stream().noneMatch(old -> holds(old, now));
    }
    if (lost || retyped) {
      Effect effect = Effect.of(lost, retyped);
      String verb = lost == retyped ? "changed" : lost ? "narrowed" : "widened";
      changes.addFirst(
          SchemaChange.here(
              effect, "type " + verb + " from " + types(before) + " to " + types(after)));
    } else if (used.size() < after.size()) {
      changes.add(SchemaChange.here(Effect.WIDER, "a new alternative"));
    }
    return changes;
  }

  private static long weight(List<SchemaChange> changes) {
    return changes.stream().mapToLong(change -> change.effect().refusesMore() ? 1000 : 1).sum();
  }

  /** Whether every value of the inner branch's type is of the outer one's type. */
  private static boolean holds(JsonNode outer, JsonNode inner) {
    String wide = type(outer);
    String narrow = type(inner);
    return wide.equals("any")
        || wide.equals(narrow)
        || (wide.equals("number") && narrow.equals("integer"));
  }

  private static String type(JsonNode branch) {
    if (branch.path("type").isString()) {
      return Json.text(branch, "type");
    }
    List<JsonNode> values = Json.items(branch.path("enum"));
    if (!values.isEmpty() && values.stream().allMatch(JsonNode::isString)) {
      return "string";
    }
    return branch.has("properties") ? "object" : "any";
  }

  private static String types(List<ObjectNode> branches) {
    return branches.isEmpty()
        ? "nothing"
        : branches.stream()
            .map(SchemaComparison::type)
            .distinct()
            .collect(Collectors.joining(" or "));
  }

  private List<SchemaChange> branch(JsonNode before, JsonNode after) {
    List<SchemaChange> changes = properties(before, after);
    Set<String> keywords = new LinkedHashSet<>(before.propertyNames());
    keywords.addAll(after.propertyNames());
    keywords.removeAll(Set.of("type", "properties", "required"));
    for (String keyword : keywords) {
      JsonNode old = before.path(keyword);
      JsonNode now = after.path(keyword);
      if (keyword.equals("items") && !old.isArray() && !now.isArray()) {
        schemas(old, now).forEach(change -> changes.add(change.under("[]")));
      } else if (keyword.equals("additionalProperties") && (old.isObject() || now.isObject())) {
        schemas(old, now).forEach(change -> changes.add(change.under("*")));
      } else if (keyword.equals("enum") && old.isArray() && now.isArray()) {
        absent(old, now, Effect.NARROWER, "no longer allows ").ifPresent(changes::add);
        absent(now, old, Effect.WIDER, "now allows ").ifPresent(changes::add);
      } else if (!Json.same(old, now)) {
        changes.add(SchemaChange.here(effect(keyword, old, now), words(keyword, old, now)));
      }
    }
    return changes;
  }

  private List<SchemaChange> properties(JsonNode before, JsonNode after) {
    Set<String> wasRequired = required(before);
    Set<String> isRequired = required(after);
    Set<String> names = new LinkedHashSet<>(before.path("properties").propertyNames());
    names.addAll(after.path("properties").propertyNames());
    names.addAll(wasRequired);
    names.addAll(isRequired);
    List<SchemaChange> changes = new ArrayList<>();
    for (String name : names) {
      JsonNode old = before.path("properties").path(name);
      JsonNode now = after.path("properties").path(name);
      boolean was = wasRequired.contains(name);
      boolean is = isRequired.contains(name);
      if (old.isMissingNode() && !was) {
        changes.add(
            new SchemaChange(
                Effect.of(is, false), name, is ? "new required " : "new optional ", ""));
      } else if (now.isMissingNode() && !is) {
        changes.add(new SchemaChange(Effect.BOTH, name, "", " is gone"));
      } else {
        if (was != is) {
          changes.add(
              new SchemaChange(
                  Effect.of(is, was), name, "", is ? " is now required" : " is now optional"));
        }
        schemas(old, now).forEach(change -> changes.add(change.under(name)));
      }
    }
    return changes;
  }

  private static Set<String> required(JsonNode schema) {
    return Json.items(schema.path("required")).stream()
        .map(Json::text)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static Optional<SchemaChange> absent(
      JsonNode values, JsonNode others, Effect effect, String words) {
    Set<String> present = others.valueStream().map(Diff::canonical).collect(Collectors.toSet());
    String absent =
        values
            .valueStream()
            .filter(value -> !present.contains(Diff.canonical(value)))
            .map(Json::write)
            .collect(Collectors.joining(", "));
    return absent.isEmpty()
        ? Optional.empty()
        : Optional.of(SchemaChange.here(effect, words + Units.shorten(absent, 120)));
  }

  private static Effect effect(String keyword, JsonNode old, JsonNode now) {
    boolean bound = LOWER_BOUNDS.contains(keyword) || UPPER_BOUNDS.contains(keyword);
    if (bound && old.isNumber() && now.isNumber()) {
      boolean raised = now.decimalValue().compareTo(old.decimalValue()) > 0;
      return raised == LOWER_BOUNDS.contains(keyword) ? Effect.NARROWER : Effect.WIDER;
    }
    return switch (keyword) {
      case "additionalProperties" -> Effect.of(isFalse(now), isFalse(old));
      case "uniqueItems" -> Effect.of(Json.isTrue(now), Json.isTrue(old));
      case "enum", "items" -> Effect.of(!now.isMissingNode(), !old.isMissingNode());
      default ->
          bound || CONSTRAINTS.contains(keyword)
              ? Effect.of(!now.isMissingNode(), !old.isMissingNode())
              : Effect.NONE;
    };
  }

  private static boolean isFalse(JsonNode value) {
    return value.isBoolean() && !value.booleanValue();
  }

  private static String words(String keyword, JsonNode old, JsonNode now) {
    if (now.isMissingNode()) {
      return keyword + " removed";
    }
    String value = Json.write(now);
    return value.length() <= 40 && !keyword.equals("description")
        ? keyword + " is now " + value
        : keyword + (old.isMissingNode() ? " added" : " changed");
  }
}

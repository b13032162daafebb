package dev.talaria.replay.diff;

import dev.talaria.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Rewrites a schema as plain alternatives: no reference, no union, and at most one type each. */
final class SchemaBranches {
  private static final int MOST_BRANCHES = 64;
  private static final int MOST_STEPS = 2000;

  private final JsonNode root;
  private int steps;

  private SchemaBranches(JsonNode root) {
    this.root = root;
  }

  static List<ObjectNode> of(JsonNode schema, JsonNode root) {
    return new SchemaBranches(root).branches(schema, 0);
  }

  private List<ObjectNode> branches(JsonNode schema, int depth) {
    if (!(schema instanceof ObjectNode object) || depth > 32 || ++steps > MOST_STEPS) {
      return schema.isBoolean() && !schema.booleanValue() ? List.of() : List.of(Json.object());
    }
    ObjectNode own = Json.object().setAll(object);
    own.remove(List.of("allOf", "anyOf", "oneOf", "$defs", "definitions", "const"));
    if (schema.has("const")) {
      own.putArray("enum").add(schema.get("const"));
    }
    List<ObjectNode> branches = List.of(own);
    JsonNode referred = referred(Json.text(schema, "$ref"));
    if (!referred.isMissingNode()) {
      own.remove("$ref");
      branches = combine(branches(referred, depth + 1), branches);
    }
    for (JsonNode part : Json.items(schema.path("allOf"))) {
      branches = combine(branches, branches(part, depth + 1));
    }
    for (String union : List.of("anyOf", "oneOf")) {
      if (schema.path(union).isArray()) {
        List<ObjectNode> choices = new ArrayList<>();
        schema.get(union).forEach(choice -> choices.addAll(branches(choice, depth + 1)));
        branches = combine(branches, choices);
      }
    }
    return branches.stream().flatMap(SchemaBranches::byType).toList();
  }

  private JsonNode referred(String reference) {
    return reference.equals("#") || reference.startsWith("#/")
        ? root.at(reference.substring(1))
        : Json.missing();
  }

  private static Stream<ObjectNode> byType(ObjectNode branch) {
    if (!branch.path("type").isArray()) {
      return Stream.of(branch);
    }
    return branch
        .get("type")
        .valueStream()
        .map(type -> Json.object().setAll(branch).set("type", type));
  }

  private static List<ObjectNode> combine(List<ObjectNode> firsts, List<ObjectNode> seconds) {
    return firsts.stream()
        .flatMap(first -> seconds.stream().map(second -> merge(first, second)))
        .limit(Math.max(MOST_BRANCHES, Math.max(firsts.size(), seconds.size())))
        .toList();
  }

  private static ObjectNode merge(ObjectNode first, ObjectNode second) {
    ObjectNode merged = Json.object().setAll(first).setAll(second);
    if (first.get("properties") instanceof ObjectNode some
        && second.get("properties") instanceof ObjectNode more) {
      merged.putObject("properties").setAll(some).setAll(more);
    }
    if (first.get("required") instanceof ArrayNode some
        && second.get("required") instanceof ArrayNode more) {
      merged.putArray("required").addAll(some).addAll(more);
    }
    return merged;
  }
}

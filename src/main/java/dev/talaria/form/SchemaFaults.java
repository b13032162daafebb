package dev.talaria.form;

import dev.talaria.json.Json;
import dev.talaria.json.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Finds what is wrong with a schema itself, in one pass over it. */
final class SchemaFaults {
  private static final int MOST = 100;

  private final Schema document;
  private final List<Problem> found = new ArrayList<>();
  private final Deque<FieldPath.Step> path = new ArrayDeque<>();

  /** For each reference that has been followed: false while it is open, true once it has ended. */
  private final Map<Identity, Boolean> followed = new HashMap<>();

  SchemaFaults(Schema document) {
    this.document = document;
  }

  List<Problem> find() {
    schema(document.json());
    return List.copyOf(found);
  }

  private void schema(JsonNode schema) {
    expect(schema.isObject() || schema.isBoolean(), "a schema (an object or a boolean)", schema);
    for (Map.Entry<String, JsonNode> entry : schema.properties()) {
      at(
          new FieldPath.Key(entry.getKey()),
          () -> keyword(schema, entry.getKey(), entry.getValue()));
    }
  }

  private void keyword(JsonNode schema, String keyword, JsonNode value) {
    switch (keyword) {
      case "type" -> type(value);
      case "$ref" -> reference(schema, value);
      case "pattern" -> pattern(value);
      case "properties", "patternProperties", "$defs", "definitions", "dependentSchemas" ->
          schemasByName(value);
      case "allOf", "anyOf", "oneOf", "prefixItems" -> {
        expect(value.isArray() && !value.isEmpty(), "an array of one or more schemas", value);
        schemasInOrder(value);
      }
      case "items" -> {
        if (value.isArray()) {
          schemasInOrder(value);
        } else {
          schema(value);
        }
      }
      case "additionalProperties",
          "additionalItems",
          "unevaluatedProperties",
          "unevaluatedItems",
          "propertyNames",
          "contains",
          "not",
          "if",
          "then",
          "else" ->
          schema(value);
      case "required" ->
          expect(
              value.isArray() && value.values().stream().allMatch(JsonNode::isString),
              "an array of property names",
              value);
      case "enum" -> expect(value.isArray() && !value.isEmpty(), "an array of values", value);
      case "minimum", "maximum" -> expect(value.isNumber(), "a number", value);
      case "exclusiveMinimum", "exclusiveMaximum" ->
          expect(value.isNumber() || value.isBoolean(), "a number", value);
      case "multipleOf" ->
          expect(value.isNumber() && value.decimalValue().signum() > 0, "a number above 0", value);
      case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties" ->
          expect(
              Kind.INTEGER.includes(value) && value.decimalValue().signum() >= 0,
              "an integer of 0 or more",
              value);
      case "uniqueItems" -> expect(value.isBoolean(), "true or false", value);
      case "title", "description", "format" -> expect(value.isString(), "a string", value);
      default -> {}
    }
  }

  private void schemasByName(JsonNode schemas) {
    expect(schemas.isObject(), "an object of schemas", schemas);
    for (Map.Entry<String, JsonNode> entry : schemas.properties()) {
      at(new FieldPath.Key(entry.getKey()), () -> schema(entry.getValue()));
    }
  }

  private void schemasInOrder(JsonNode schemas) {
    for (int i = 0; schemas.isArray() && i < schemas.size(); i++) {
      JsonNode item = schemas.path(i);
      at(new FieldPath.Index(i), () -> schema(item));
    }
  }

  private void type(JsonNode type) {
    for (JsonNode name : type.isArray() && !type.isEmpty() ? type.values() : List.of(type)) {
      if (Kind.named(name).isEmpty()) {
        report(
            brief(name)
                + " is not a type. Use string, number, integer, boolean, object, array or null");
      }
    }
  }

  private void pattern(JsonNode source) {
    // Java lacks some of ECMA-262's Unicode properties, which is no fault of the schema.
    String portable = Json.text(source).replaceAll("\\\\[pP]\\{[\\w=]+}", "\\\\w");
    expect(
        source.isString() && document.pattern(portable).isPresent(),
        "a regular expression",
        source);
  }

  private void reference(JsonNode schema, JsonNode reference) {
    if (!reference.isString()) {
      expect(false, "a string", reference);
    } else if (document.references().target(schema).isMissingNode()) {
      report(
          brief(reference)
              + (reference.stringValue().startsWith("#")
                  ? " points at nothing in this schema"
                  : " points outside this schema, and hosts do not fetch it"));
    } else if (loops(schema, 0)) {
      report(brief(reference) + " leads round in a circle without describing a value");
    }
  }

  /** Recursion through a property or an item is fine, because each round needs a deeper value. */
  private boolean loops(JsonNode schema, int depth) {
    if (!schema.isObject() || depth > Limits.CURRENT.depth()) {
      return false;
    }
    Boolean ended = followed.putIfAbsent(new Identity(schema), false);
    if (ended != null) {
      return !ended;
    }
    boolean loops = loops(document.references().target(schema), depth + 1);
    for (String keyword : List.of("allOf", "anyOf", "oneOf")) {
      for (JsonNode part : schema.path(keyword).values()) {
        loops |= loops(part, depth + 1);
      }
    }
    followed.put(new Identity(schema), true);
    return loops;
  }

  private void at(FieldPath.Step step, Runnable check) {
    path.addLast(step);
    check.run();
    path.removeLast();
  }

  private void expect(boolean holds, String wanted, JsonNode actual) {
    if (!holds) {
      report("Must be " + wanted + ", not " + brief(actual));
    }
  }

  private void report(String message) {
    if (found.size() < MOST) {
      found.add(new Problem(new FieldPath(List.copyOf(path)), message));
    }
  }

  private static String brief(JsonNode node) {
    String text = node.isMissingNode() ? "absent" : Json.write(node);
    return text.length() > 120 ? text.substring(0, 120) + "…" : text;
  }
}

package dev.talaria.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talaria.json.Json;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** Resolves {@code $ref} inside one document. A reference to another document leads nowhere. */
final class References {
  private static final List<String> KEYWORDS = List.of("$ref", "$dynamicRef", "$recursiveRef");

  private final JsonNode root;
  private final boolean legacy;
  private final Map<String, JsonNode> resolved = new ConcurrentHashMap<>();
  private @Nullable Map<String, JsonNode> named;

  References(JsonNode root) {
    this.root = root;
    this.legacy = Json.text(root, "$schema").contains("/draft-0");
  }

  /** The reference that a schema makes, or null. */
  static @Nullable String in(JsonNode schema) {
    for (String keyword : KEYWORDS) {
      if (schema.path(keyword).isString()) {
        return schema.path(keyword).stringValue();
      }
    }
    return null;
  }

  /** Up to draft-07, the keywords beside a {@code $ref} do not count. */
  boolean hidesSiblings(JsonNode schema) {
    return legacy && schema.path("$ref").isString();
  }

  /** What a schema refers to; a missing node if it makes no reference or a dangling one. */
  JsonNode target(JsonNode schema) {
    String reference = in(schema);
    return reference == null ? Json.missing() : resolved.computeIfAbsent(reference, this::resolve);
  }

  private JsonNode resolve(String reference) {
    int hash = reference.indexOf('#');
    String document = hash < 0 ? reference : reference.substring(0, hash);
    String fragment = hash < 0 ? "" : reference.substring(hash + 1);
    if (!fragment.isEmpty() && !fragment.startsWith("/")) {
      return named().getOrDefault("#" + fragment, Json.missing());
    }
    if (!document.isEmpty()) {
      return follow(resource(document), fragment);
    }
    JsonNode found = follow(root, fragment);
    if (!found.isMissingNode()) {
      return found;
    }
    // In an embedded schema with its own $id, a pointer starts at that schema.
    return named().values().stream()
        .map(resource -> follow(resource, fragment))
        .filter(node -> !node.isMissingNode())
        .findFirst()
        .orElse(found);
  }

  private JsonNode resource(String address) {
    return named().entrySet().stream()
        .filter(id ->
            id.getKey().equals(address)
                || id.getKey().endsWith(address.startsWith("/") ? address : "/" + address)
                || address.endsWith("/" + id.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(Json.missing());
  }

  private static JsonNode follow(JsonNode start, String pointer) {
    try {
      JsonNode found = start.at(JsonPointer.compile(pointer));
      return found.isMissingNode()
          ? start.at(JsonPointer.compile(URLDecoder.decode(pointer.replace("+", "%2B"), UTF_8)))
          : found;
    } catch (IllegalArgumentException e) {
      return Json.missing();
    }
  }

  private synchronized Map<String, JsonNode> named() {
    if (named == null) {
      named = new LinkedHashMap<>();
      collectNames(root, named);
    }
    return named;
  }

  private static void collectNames(JsonNode node, Map<String, JsonNode> names) {
    if (node.path("$id").isString()) {
      names.putIfAbsent(Json.text(node, "$id").replaceFirst("#$", ""), node);
    }
    for (String keyword : List.of("$anchor", "$dynamicAnchor")) {
      if (node.path(keyword).isString()) {
        names.putIfAbsent("#" + Json.text(node, keyword), node);
      }
    }
    node.values().forEach(child -> collectNames(child, names));
  }
}

package dev.talaria.serve.sdk;

import dev.talaria.json.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** Carries JSON trees into the SDK's types. */
final class Sdk {
  static final McpJsonMapper MAPPER = new JacksonMcpJsonMapper(new JsonMapper());

  /** Tools check their own arguments, so that start-up does not wait for a validator. */
  static final JsonSchemaValidator NO_VALIDATION =
      (_, _) -> JsonSchemaValidator.ValidationResponse.asValid("");

  private Sdk() {}

  static <T> T as(Class<T> type, JsonNode tree) {
    return MAPPER.convertValue(map(tree), type);
  }

  /** A tool's result, whose structured part is written exactly as the tool spelled it. */
  static <T> T toolResult(
      Class<T> type, ObjectNode result, BiFunction<T, Object, T> withStructure) {
    JsonNode structure = result.remove("structuredContent");
    T converted = as(type, result);
    return structure == null
        ? converted
        : withStructure.apply(converted, new RawValue(Json.write(structure)));
  }

  static Map<String, @Nullable Object> map(JsonNode object) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    object.properties().forEach(entry -> map.put(entry.getKey(), plain(entry.getValue())));
    return map;
  }

  private static @Nullable Object plain(JsonNode node) {
    return switch (node.getNodeType()) {
      case OBJECT -> map(node);
      case ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        node.forEach(item -> items.add(plain(item)));
        yield items;
      }
      case STRING -> node.stringValue();
      case NUMBER -> node.numberValue();
      case BOOLEAN -> node.booleanValue();
      default -> null;
    };
  }
}

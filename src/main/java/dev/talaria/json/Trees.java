package dev.talaria.json;

import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Copies JSON trees with their keys and leaves changed. */
public final class Trees {
  private Trees() {}

  public static JsonNode map(
      JsonNode tree, UnaryOperator<String> keys, UnaryOperator<JsonNode> leaves) {
    if (tree.isObject()) {
      ObjectNode copy = Json.object();
      tree.properties()
          .forEach(p -> copy.set(keys.apply(p.getKey()), map(p.getValue(), keys, leaves)));
      return copy;
    }
    if (tree.isArray()) {
      ArrayNode copy = Json.array();
      tree.forEach(item -> copy.add(map(item, keys, leaves)));
      return copy;
    }
    return leaves.apply(tree);
  }

  /** Changes every key and every string. */
  public static JsonNode mapText(JsonNode tree, UnaryOperator<String> change) {
    return map(
        tree,
        change,
        leaf -> leaf.isString() ? StringNode.valueOf(change.apply(leaf.stringValue())) : leaf);
  }
}

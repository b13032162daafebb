package dev.talaria.replay.diff;

import dev.talaria.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * One change to a tool.
 *
 * @param breaking whether a caller that worked before may fail now
 * @param description such as {@code new required argument unit}
 */
public record ToolChange(String tool, boolean breaking, String description) {
  /** {@code breaking} or {@code compatible}. */
  public String label() {
    return breaking ? "breaking" : "compatible";
  }

  /** The changes from one list of tools to another, the breaking ones first. */
  public static List<ToolChange> between(List<JsonNode> before, List<JsonNode> after) {
    Map<String, JsonNode> added = byName(after);
    List<ToolChange> changes = new ArrayList<>();
    byName(before)
        .forEach((name, old) -> {
          JsonNode now = added.remove(name);
          if (now == null) {
            changes.add(new ToolChange(name, true, "the tool is gone"));
          } else if (!Json.same(old, now)) {
            changes.addAll(within(name, old, now));
          }
        });
    added.keySet().forEach(name -> changes.add(new ToolChange(name, false, "new tool")));
    changes.sort(Comparator.comparing(change -> !change.breaking()));
    return List.copyOf(changes);
  }

  private static Map<String, JsonNode> byName(List<JsonNode> tools) {
    Map<String, JsonNode> named = new LinkedHashMap<>();
    tools.forEach(tool -> named.putIfAbsent(Json.text(tool, "name"), tool));
    return named;
  }

  private static List<ToolChange> within(String name, JsonNode old, JsonNode now) {
    List<ToolChange> changes = new ArrayList<>();
    Set<String> keys = new LinkedHashSet<>(old.propertyNames());
    keys.addAll(now.propertyNames());
    for (String key : keys) {
      JsonNode first = old.path(key);
      JsonNode second = now.path(key);
      if (Json.same(first, second)) {
        continue;
      }
      if (key.equals("inputSchema")) {
        for (SchemaChange change : SchemaComparison.between(first, second)) {
          changes.add(
              new ToolChange(name, change.effect().refusesMore(), change.words("argument")));
        }
      } else if (key.equals("outputSchema") && first.isObject() && second.isObject()) {
        for (SchemaChange change : SchemaComparison.between(first, second)) {
          changes.add(
              new ToolChange(name, change.effect().allowsMore(), change.words("result field")));
        }
      } else {
        String change = new Difference(DiffPath.ROOT, first, second).change();
        changes.add(
            new ToolChange(
                name, key.equals("outputSchema") && first.isObject(), key + " " + change));
      }
    }
    return changes;
  }
}

package dev.talaria.replay.check;

import dev.talaria.json.Json;
import dev.talaria.json.Trees;
import dev.talaria.protocol.Methods;
import dev.talaria.replay.Portable;
import dev.talaria.replay.RecordedRequest;
import dev.talaria.replay.diff.Diff;
import dev.talaria.replay.diff.DiffPath;
import dev.talaria.replay.diff.PathPattern;
import dev.talaria.replay.diff.Volatility;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Turns recorded tool calls into a check that expects what they answered, leaving out timestamps
 * and UUIDs. An id that one call returned and a later one used becomes a saved variable.
 */
public final class CheckBuilder {
  private static final int LONGEST_TEXT = 300;
  private static final int MOST_FIELDS = 8;
  private static final int MOST_LEAVES = 2000;

  /** A value in the answer of a step. */
  private record Returned(int step, DiffPath path) {}

  private final List<ObjectNode> arguments = new ArrayList<>();
  private final List<Map<String, PathPattern>> saves = new ArrayList<>();
  private final Map<JsonNode, Returned> returned = new HashMap<>();
  private final Map<JsonNode, String> variables = new HashMap<>();
  private final Set<JsonNode> sent = new HashSet<>();

  private CheckBuilder() {}

  /** Requests other than answered tool calls are left out. With no tools, any list passes. */
  public static Check build(String server, List<String> tools, List<RecordedRequest> requests) {
    List<RecordedRequest> calls =
        requests.stream()
            .filter(request -> request.method().equals(Methods.CALL_TOOL) && !request.abandoned())
            .toList();
    CheckBuilder builder = new CheckBuilder();
    calls.forEach(builder::follow);
    List<Check.Step> steps = new ArrayList<>();
    for (int i = 0; i < calls.size(); i++) {
      RecordedRequest call = calls.get(i);
      steps.add(
          new Check.Step(
              "",
              Json.text(call.params(), "name"),
              builder.arguments.get(i),
              builder.expectation(call.answer()),
              builder.saves.get(i)));
    }
    return new Check(
        server,
        tools.isEmpty() ? Optional.empty() : Optional.of(new Check.Tools(tools, true)),
        List.copyOf(steps),
        List.of());
  }

  private void follow(RecordedRequest call) {
    JsonNode given = call.params().path("arguments");
    arguments.add(
        Trees.map(given, Variables::escape, this::argument) instanceof ObjectNode object
            ? object
            : Json.object());
    saves.add(new LinkedHashMap<>());
    leaves(call.answer())
        .forEach((path, value) -> {
          boolean named = path.steps().getLast().name().matches("(?i).*(id|handle|token|cursor)");
          if (!sent.contains(value) && (named || Volatility.varies(value))) {
            returned.putIfAbsent(value, new Returned(saves.size() - 1, path));
          }
        });
  }

  private JsonNode argument(JsonNode value) {
    Returned source = returned.get(value);
    if (source == null) {
      sent.add(value);
      return escaped(value);
    }
    String name = variables.computeIfAbsent(value, _ -> "id" + (variables.size() + 1));
    saves.get(source.step()).put(name, PathPattern.parse(source.path().toString()));
    return StringNode.valueOf("${" + name + "}");
  }

  private Expectation expectation(JsonNode answer) {
    if (Portable.isFailure(answer)) {
      return new Expectation(true, Optional.empty(), List.of(), Optional.empty(), Map.of());
    }
    Map<PathPattern, JsonNode> json = new LinkedHashMap<>();
    String inside = answer.has("structuredContent") ? "structuredContent" : "content[0].text.";
    leaves(answer)
        .forEach((path, value) -> {
          if (json.size() < MOST_FIELDS && path.toString().startsWith(inside) && isStable(value)) {
            json.put(PathPattern.parse(path.toString()), escaped(value));
          }
        });
    String text = Judge.textOf(answer);
    boolean byText = json.isEmpty() && !text.isEmpty() && isStable(StringNode.valueOf(text));
    return new Expectation(
        false,
        byText ? Optional.of(Variables.escape(text)) : Optional.empty(),
        List.of(),
        Optional.empty(),
        json);
  }

  private boolean isStable(JsonNode value) {
    String text = Json.text(value);
    return text.length() <= LONGEST_TEXT
        && !Volatility.varies(value)
        && variables.keySet().stream()
            .noneMatch(
                id -> id.equals(value) || (value.isString() && text.contains(Json.text(id))));
  }

  private static JsonNode escaped(JsonNode value) {
    return Trees.mapText(value, Variables::escape);
  }

  /** The first scalars of an answer by their paths, those of structured content first. */
  private static Map<DiffPath, JsonNode> leaves(JsonNode answer) {
    Map<DiffPath, JsonNode> leaves = new LinkedHashMap<>();
    for (String key : List.of("structuredContent", "content")) {
      collect(answer.path(key), DiffPath.ROOT.key(key), leaves);
    }
    return leaves;
  }

  private static void collect(JsonNode value, DiffPath path, Map<DiffPath, JsonNode> leaves) {
    if (leaves.size() >= MOST_LEAVES || value.isMissingNode()) {
      return;
    }
    JsonNode inner = Diff.embedded(value).orElse(value);
    if (inner.isValueNode()) {
      leaves.put(path, inner);
    }
    inner
        .properties()
        .forEach(field -> collect(field.getValue(), path.key(field.getKey()), leaves));
    for (int i = 0; inner.isArray() && i < inner.size(); i++) {
      collect(inner.get(i), path.index(i), leaves);
    }
  }
}

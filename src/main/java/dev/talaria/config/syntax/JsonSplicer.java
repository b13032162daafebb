package dev.talaria.config.syntax;

import dev.talaria.config.syntax.Node.Member;
import dev.talaria.json.Json;
import dev.talaria.store.FileProblem;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Lays new JSON objects out as the file lays out its own: a key a line, or all on one. */
final class JsonSplicer extends Splicer {
  JsonSplicer(Source source, Node root) {
    super(source, Format.JSON, root);
  }

  @Override
  String insert(List<String> path, String key, JsonNode value) throws FileProblem {
    Node map = root.get(path);
    if (!map.isSet()) {
      return append(indented(Json.object().set(key, value), ""));
    }
    if (map.members().isEmpty()) {
      return fill(map, key, value);
    }
    int last = map.members().getLast().start();
    return startsLine(last)
        ? insertAt(map, map.members().size(), pair(key, value, indentAt(last)))
        : super.insert(path, key, value);
  }

  private String fill(Node empty, String key, JsonNode value) {
    String outer = indentAt(empty.start());
    String inner = outer + indentStep();
    int close = empty.end() - 1;
    int at = text.substring(0, close).stripTrailing().length();
    String closing = startsLine(close) ? "" : newline + outer;
    return splice(at, at, newline + inner + pair(key, value, inner) + closing);
  }

  @Override
  String replace(List<String> path, Member member, JsonNode value) throws FileProblem {
    return startsLine(member.start())
        ? splice(
            member.value().start(), member.value().end(), indented(value, indentAt(member.start())))
        : super.replace(path, member, value);
  }

  private String pair(String key, JsonNode value, String indent) {
    return Literals.key(format, key) + ": " + indented(value, indent);
  }

  private String indented(JsonNode value, String indent) {
    if (!value.isObject() || value.isEmpty()) {
      return Literals.inline(format, value);
    }
    String inner = indent + indentStep();
    return value
        .propertyStream()
        .map(member -> newline + inner + pair(member.getKey(), member.getValue(), inner))
        .collect(Collectors.joining(",", "{", newline + indent + "}"));
  }
}

package dev.talaria.replay.check;

import dev.talaria.json.Json;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Writes a check as YAML that a person can edit and that reads back as the same check. */
public final class CheckWriter {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_./-]*");
  private static final int LONGEST_LIST = 60;
  private static final Pattern KEYWORD = Pattern.compile("(?i)true|false|null|yes|no|on|off|y|n");
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\x7f-\\x9f\\u2028\\u2029\\ufeff\\ufffe\\uffff]");

  private CheckWriter() {}

  public static String write(Check check) {
    StringBuilder yaml = new StringBuilder("version: " + CheckReader.VERSION + "\n");
    if (!check.server().isEmpty()) {
      yaml.append("server: ").append(scalar(check.server())).append('\n');
    }
    check.tools().ifPresent(tools -> tools(tools, yaml));
    steps("steps", check.steps(), yaml);
    steps("cleanup", check.cleanup(), yaml);
    return yaml.toString();
  }

  private static void tools(Check.Tools tools, StringBuilder yaml) {
    JsonNode names = Json.array(tools.names());
    String line = "tools: " + flow(tools.exactly() ? names : Json.object().set("include", names));
    if (line.length() <= LONGEST_LIST) {
      yaml.append(line).append('\n');
      return;
    }
    yaml.append(tools.exactly() ? "tools:\n" : "tools:\n  include:\n");
    String dash = tools.exactly() ? "  - " : "    - ";
    tools.names().forEach(name -> yaml.append(dash).append(scalar(name)).append('\n'));
  }

  private static void steps(String key, List<Check.Step> steps, StringBuilder yaml) {
    yaml.append(key).append(steps.isEmpty() ? ": []\n" : ":\n");
    for (Check.Step step : steps) {
      yaml.append("  - ");
      if (!step.name().isEmpty()) {
        yaml.append("name: ").append(scalar(step.name())).append("\n    ");
      }
      yaml.append("call: ").append(scalar(step.call())).append('\n');
      ObjectNode save = Json.object();
      step.save().forEach((name, path) -> save.put(name, path.toString()));
      mapping("with", step.with(), yaml);
      mapping("expect", expectation(step.expect()), yaml);
      mapping("save", save, yaml);
    }
  }

  private static ObjectNode expectation(Expectation expect) {
    ObjectNode fields = Json.object();
    if (expect.error()) {
      fields.put("error", true);
    }
    expect.text().ifPresent(text -> fields.put("text", text));
    if (expect.contains().size() == 1) {
      fields.put("contains", expect.contains().getFirst());
    } else if (!expect.contains().isEmpty()) {
      fields.set("contains", Json.array(expect.contains()));
    }
    expect.matches().ifPresent(expression -> fields.put("matches", expression));
    expect
        .json()
        .forEach((path, value) -> fields.withObjectProperty("json").set(path.toString(), value));
    return fields;
  }

  private static void mapping(String key, ObjectNode value, StringBuilder yaml) {
    if (!value.isEmpty()) {
      entry("    ", key, value, yaml);
    }
  }

  /** Writes on one line what fits there, and a longer mapping a key a line. */
  private static void entry(String indent, String key, JsonNode value, StringBuilder yaml) {
    String line = indent + scalar(key) + ": " + flow(value);
    if (line.length() <= 80 || !value.isObject() || value.isEmpty() || indent.length() > 12) {
      yaml.append(line).append('\n');
      return;
    }
    yaml.append(indent).append(scalar(key)).append(":\n");
    value.properties().forEach(p -> entry(indent + "  ", p.getKey(), p.getValue(), yaml));
  }

  private static String flow(JsonNode value) {
    if (value.isObject()) {
      return value
          .propertyStream()
          .map(p -> scalar(p.getKey()) + ": " + flow(p.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value.isArray()) {
      return value.valueStream().map(CheckWriter::flow).collect(Collectors.joining(", ", "[", "]"));
    }
    return value.isString() ? scalar(value.stringValue()) : Json.write(value);
  }

  private static String scalar(String text) {
    if (PLAIN.matcher(text).matches() && !KEYWORD.matcher(text).matches()) {
      return text;
    }
    return UNPRINTABLE
        .matcher(Json.write(StringNode.valueOf(text)))
        .replaceAll(c -> "\\\\u" + HexFormat.of().toHexDigits(c.group().charAt(0)));
  }
}

package dev.talaria.input;

import dev.talaria.config.syntax.Source;
import dev.talaria.config.syntax.YamlValue;
import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import dev.talaria.store.FileProblem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Reads a file of answers, in YAML or JSON, and names the line of its first mistake. */
final class AnswerReader {
  private static final int VERSION = 1;
  private static final String FILE = "a file of answers";

  private AnswerReader() {}

  static AnswerFile read(Source source) throws FileProblem {
    Map<String, YamlValue> fields =
        YamlValue.parse(source, FILE, VERSION).fields(FILE, "version", "elicitation", "sampling");
    List<AnswerFile.Prepared> answers = new ArrayList<>();
    for (YamlValue answer : items(fields, "elicitation")) {
      answers.add(new AnswerFile.Prepared(answer.place(), Methods.ELICIT, elicitation(answer)));
    }
    for (YamlValue answer : items(fields, "sampling")) {
      answers.add(new AnswerFile.Prepared(answer.place(), Methods.SAMPLE, sampling(answer)));
    }
    return new AnswerFile(answers);
  }

  private static ObjectNode elicitation(YamlValue answer) throws FileProblem {
    Map<String, YamlValue> fields =
        answer.fields("an elicitation's answer", "when", "repeat", "action", "content", "force");
    YamlValue action = fields.get("action");
    YamlValue content = fields.get("content");
    Consent consent =
        action == null
            ? Consent.ACCEPT
            : Consent.of(action.text("action"))
                .orElseThrow(() -> action.problem("action must be accept, decline or cancel"));
    if (content == null && action == null) {
      throw answer.problem("an elicitation's answer needs content or an action");
    }
    if (content != null && consent != Consent.ACCEPT) {
      throw content.problem("content is sent only with the action accept");
    }
    return json(fields);
  }

  private static ObjectNode sampling(YamlValue answer) throws FileProblem {
    ObjectNode keys =
        json(
            answer.fields("a sampling answer", "when", "repeat", "text", "use", "model", "refuse"));
    if (Json.isTrue(keys.path("refuse")) == (keys.has("text") || keys.has("use"))) {
      throw answer.problem("a sampling answer needs text or use, or else refuse: true alone");
    }
    return keys;
  }

  private static ArrayNode uses(YamlValue list) throws FileProblem {
    ArrayNode uses = Json.array();
    for (YamlValue use : list.items("use")) {
      ObjectNode keys = json(use.fields("the use of a tool", "tool", "with"));
      if (!keys.has("tool")) {
        throw use.problem("the use of a tool needs its name. Add tool: NAME");
      }
      uses.add(keys);
    }
    return uses;
  }

  private static ObjectNode json(Map<String, YamlValue> fields) throws FileProblem {
    ObjectNode keys = Json.object();
    for (Map.Entry<String, YamlValue> field : fields.entrySet()) {
      keys.set(field.getKey(), json(field.getKey(), field.getValue()));
    }
    return keys;
  }

  private static JsonNode json(String key, YamlValue value) throws FileProblem {
    return switch (key) {
      case "repeat", "force", "refuse" ->
          BooleanNode.valueOf(
              value.flag().orElseThrow(() -> value.problem(key + " must be true or false")));
      case "content", "with" -> {
        if (!value.isMapping()) {
          throw value.problem(key + " must be a mapping of the form key: value");
        }
        yield value.json();
      }
      case "use" -> uses(value);
      default -> StringNode.valueOf(value.text(key));
    };
  }

  private static List<YamlValue> items(Map<String, YamlValue> fields, String key)
      throws FileProblem {
    YamlValue list = fields.get(key);
    return list == null ? List.of() : list.items(key);
  }
}

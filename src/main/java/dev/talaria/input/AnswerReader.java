package dev.talaria.input;

import dev.talaria.config.syntax.Format;
import dev.talaria.config.syntax.Node;
import dev.talaria.config.syntax.Source;
import dev.talaria.protocol.Methods;
import dev.talaria.store.FileProblem;
import dev.talaria.text.Units;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Reads a file of answers, in YAML or JSON, and names the line of its first mistake. */
final class AnswerReader {
  private static final int VERSION = 1;

  private final Source source;

  AnswerReader(Source source) {
    this.source = source;
  }

  AnswerFile read() throws FileProblem {
    Node root = Format.ofOwnFile(source).read(source);
    checkVersion(root);
    checkKeys(root, "the file", "version", "elicitation", "sampling");
    List<AnswerFile.Prepared> answers = new ArrayList<>();
    for (Node answer : list(root, "elicitation")) {
      checkElicitation(answer);
      answers.add(prepared(answer, Methods.ELICIT));
    }
    for (Node answer : list(root, "sampling")) {
      checkSampling(answer);
      answers.add(prepared(answer, Methods.SAMPLE));
    }
    return new AnswerFile(answers);
  }

  private void checkVersion(Node root) throws FileProblem {
    Node version = root.get("version");
    if (!version.isSet()) {
      throw problem(root, "a file of answers starts with \"version: " + VERSION + "\".");
    }
    if (!version.text().matches(VERSION + "(\\.0+)?")) {
      throw problem(
          version,
          version.number().orElse(0.0) > VERSION
              ? "version " + version.text() + " is newer than this Talaria reads. Update Talaria."
              : "version must be " + VERSION + ".");
    }
  }

  private void checkElicitation(Node answer) throws FileProblem {
    checkKeys(answer, "an elicitation's answer", "when", "repeat", "action", "content", "force");
    String action = answer.get("action").text();
    if (answer.has("action") && Consent.of(action).isEmpty()) {
      throw problem(answer.get("action"), "action must be accept, decline or cancel.");
    }
    if (!answer.has("content")) {
      require(answer.has("action"), answer, "an elicitation's answer needs content or an action.");
      return;
    }
    require(
        answer.get("content").isMap(),
        answer.get("content"),
        "content must be a map from fields to values.");
    require(
        action.isEmpty() || action.equals("accept"),
        answer.get("content"),
        "content is sent only with the action accept.");
  }

  private void checkSampling(Node answer) throws FileProblem {
    checkKeys(answer, "a sampling answer", "when", "repeat", "text", "use", "model", "refuse");
    boolean refuses = answer.get("refuse").flag().orElse(false);
    require(
        refuses != (answer.has("text") || answer.has("use")),
        answer,
        "a sampling answer needs text or use, or else \"refuse: true\" alone.");
    for (Node use : list(answer, "use")) {
      checkKeys(use, "the use of a tool", "tool", "with");
      require(use.has("tool"), use, "the use of a tool needs its name, as \"tool: NAME\".");
      require(!use.has("with") || use.get("with").isMap(), use, "with must be a map of arguments.");
    }
  }

  private void checkKeys(Node map, String what, String... known) throws FileProblem {
    String keys = String.join(", ", known);
    require(map.isMap(), map, what + " must be a map. Its keys are " + keys + ".");
    Set<String> seen = new HashSet<>();
    for (Node.Member member : map.members()) {
      String key = member.key();
      if (key.equals(Node.MERGE_KEY)) {
        continue;
      }
      int line = source.line(member.start());
      if (!List.of(known).contains(key)) {
        throw new FileProblem(
            source.file(),
            line,
            "\""
                + Units.shorten(key, 60)
                + "\" is not a key of "
                + what
                + ". Its keys are "
                + keys
                + ".");
      }
      if (!member.merged() && !seen.add(key)) {
        throw new FileProblem(source.file(), line, key + " is given twice.");
      }
      checkScalar(key, member.value());
    }
  }

  private void checkScalar(String key, Node value) throws FileProblem {
    switch (key) {
      case "when", "text", "model", "tool" ->
          require(value.isScalar(), value, key + " must be text.");
      case "repeat", "force", "refuse" ->
          require(value.kind() == Node.Kind.BOOLEAN, value, key + " must be true or false.");
      default -> {}
    }
  }

  private List<Node> list(Node map, String key) throws FileProblem {
    Node list = map.get(key);
    require(
        list.isList() || !list.isSet(),
        list,
        key + " must be a list, with a dash before each item.");
    return list.items();
  }

  /** A text keeps its spelling, so that {@code text: yes} does not become {@code true}. */
  private AnswerFile.Prepared prepared(Node answer, String method) {
    ObjectNode keys = (ObjectNode) answer.toJson();
    Stream.of("when", "text", "model")
        .filter(answer::has)
        .forEach(key -> keys.put(key, answer.get(key).text()));
    return new AnswerFile.Prepared(source.file() + ":" + source.line(answer.start()), method, keys);
  }

  private void require(boolean holds, Node where, String otherwise) throws FileProblem {
    if (!holds) {
      throw problem(where, otherwise);
    }
  }

  private FileProblem problem(Node where, String reason) {
    return new FileProblem(source.file(), source.line(where.start()), reason);
  }
}

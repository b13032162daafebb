package dev.talaria.replay.check;

import dev.talaria.json.Json;
import dev.talaria.store.FileProblem;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.ReaderException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * A value of a YAML file that knows its line. Scalars keep their spelling, so no digit is lost and
 * {@code no}, {@code 007} and {@code 12:30} stay text.
 */
final class YamlValue {
  private static final int MOST_VALUES = 2_000_000;
  private static final int DEEPEST = 200;
  private static final Pattern NUMBER =
      Pattern.compile("([-+]?)(?=\\.?\\d)(0|[1-9]\\d*)?(?:\\.(\\d*))?([eE][-+]?\\d+)?");
  private static final Pattern NOT_IN_JSON =
      Pattern.compile("[-+]?(0x\\p{XDigit}+|0o[0-7]+|\\.(?i:inf|nan))");

  private final Path file;
  private final Node node;
  private final int line;

  private YamlValue(Path file, Node node, int line) {
    this.file = file;
    this.node = node;
    this.line = line;
  }

  static YamlValue parse(Path file, String text) throws FileProblem {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    options.setMaxAliasesForCollections(10_000);
    options.setNestingDepthLimit(DEEPEST);
    Node root;
    try {
      root = new Yaml(options).compose(new StringReader(text));
    } catch (MarkedYAMLException e) {
      throw syntax(file, text, e);
    } catch (ReaderException e) {
      int at = Math.max(0, text.indexOf(e.getCodePoint()));
      int line = (int) text.chars().limit(at).filter(c -> c == '\n').count() + 1;
      throw new FileProblem(
          file, line, "YAML does not allow the character U+%04X".formatted(e.getCodePoint()));
    } catch (YAMLException e) {
      throw new FileProblem(file, 1, String.valueOf(e.getMessage()));
    }
    if (root == null) {
      throw new FileProblem(file, 1, "the file is empty. A check starts with version: 1");
    }
    YamlValue value = new YamlValue(file, root, lineOf(root));
    value.count(root, 0, 0);
    return value;
  }

  private static FileProblem syntax(Path file, String text, MarkedYAMLException e) {
    Mark mark = Objects.requireNonNullElse(e.getProblemMark(), e.getContextMark());
    String source = text.lines().skip(mark.getLine()).findFirst().orElse("");
    String cause = String.valueOf(e.getProblem());
    if (cause.contains("TAB")) {
      cause = "a tab indents this line. YAML takes only spaces";
    } else if (cause.contains("another document")) {
      cause = "a second YAML document starts here. A file holds one check";
    } else if (source.contains("${") && cause.contains("{")) {
      cause += ". Put text that holds ${…} in quotes";
    } else if (cause.contains("escape")) {
      cause += ". Put text with backslashes in single quotes";
    } else if (e.getContextMark() != null && e.getContextMark().getLine() != mark.getLine()) {
      cause += ", " + e.getContext() + " from line " + (e.getContextMark().getLine() + 1);
    }
    return new FileProblem(file, mark.getLine() + 1, cause);
  }

  /** Counts the values with aliases written out, which bounds all later work. */
  private int count(Node from, int before, int depth) throws FileProblem {
    if (before > MOST_VALUES || depth > DEEPEST) {
      throw child(from).problem("aliases make this endless or too large. Write the values out");
    }
    int total = before + 1;
    if (from instanceof SequenceNode list) {
      for (Node item : list.getValue()) {
        total = count(item, total, depth + 1);
      }
    } else if (from instanceof MappingNode mapping) {
      for (NodeTuple entry : mapping.getValue()) {
        total = count(entry.getValueNode(), total, depth + 1);
      }
    } else if (from instanceof ScalarNode scalar) {
      total += scalar.getValue().length() / 32;
    }
    return total;
  }

  private static int lineOf(Node node) {
    return node.getStartMark().getLine() + 1;
  }

  private YamlValue child(Node child) {
    return new YamlValue(file, child, lineOf(child));
  }

  FileProblem problem(String cause) {
    return new FileProblem(file, line, cause);
  }

  boolean isNull() {
    return node.getTag().equals(Tag.NULL);
  }

  boolean isList() {
    return node instanceof SequenceNode;
  }

  boolean isMapping() {
    return node instanceof MappingNode;
  }

  /** A scalar as it is spelled. {@code what} names it in an error. */
  String text(String what) throws FileProblem {
    if (!(node instanceof ScalarNode scalar)) {
      throw problem(what + " must be text. Put it in quotes");
    }
    if (scalar.isPlain() && scalar.getValue().isEmpty()) {
      throw problem(what + " has no value");
    }
    return scalar.getValue();
  }

  List<YamlValue> items(String what) throws FileProblem {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream().map(this::child).toList();
    }
    if (isNull()) {
      return List.of();
    }
    throw problem(what + " must be a list, with a dash before each item");
  }

  /** The entries of a mapping, with {@code <<} merged in. Each has the line of its key. */
  Map<String, YamlValue> entries(String what) throws FileProblem {
    Map<String, YamlValue> entries = new LinkedHashMap<>();
    if (!(node instanceof MappingNode mapping)) {
      if (isNull()) {
        return entries;
      }
      throw problem(what + " must be a mapping of the form key: value");
    }
    List<YamlValue> merged = new ArrayList<>();
    for (NodeTuple entry : mapping.getValue()) {
      YamlValue value = new YamlValue(file, entry.getValueNode(), lineOf(entry.getKeyNode()));
      String key = child(entry.getKeyNode()).text("a key");
      if (entry.getKeyNode().getTag().equals(Tag.MERGE)) {
        merged.addAll(value.isList() ? value.items("<<") : List.of(value));
      } else if (entries.put(key, value) != null) {
        throw value.problem("the key '" + key + "' appears twice");
      }
    }
    for (YamlValue base : merged) {
      base.entries("<<").forEach(entries::putIfAbsent);
    }
    return entries;
  }

  /** The entries of a mapping that may hold only these keys. */
  Map<String, YamlValue> fields(String what, String... keys) throws FileProblem {
    Map<String, YamlValue> fields = entries(what);
    for (Map.Entry<String, YamlValue> field : fields.entrySet()) {
      if (!List.of(keys).contains(field.getKey())) {
        throw field
            .getValue()
            .problem(
                "unknown key '"
                    + field.getKey()
                    + "' in "
                    + what
                    + ". It takes "
                    + String.join(", ", keys));
      }
    }
    return fields;
  }

  JsonNode json() throws FileProblem {
    if (isMapping()) {
      ObjectNode object = Json.object();
      for (Map.Entry<String, YamlValue> entry : entries("").entrySet()) {
        object.set(entry.getKey(), entry.getValue().json());
      }
      return object;
    }
    if (node instanceof ScalarNode scalar) {
      return scalar(scalar);
    }
    ArrayNode array = Json.array();
    for (YamlValue item : items("")) {
      array.add(item.json());
    }
    return array;
  }

  private JsonNode scalar(ScalarNode scalar) throws FileProblem {
    String text = scalar.getValue();
    if (!scalar.isPlain() || isTaggedText(scalar)) {
      return StringNode.valueOf(text);
    }
    if (isNull()) {
      return NullNode.instance;
    }
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return BooleanNode.valueOf(text.equalsIgnoreCase("true"));
    }
    if (NOT_IN_JSON.matcher(text).matches()) {
      throw problem("JSON has no number " + text + ". Write it in decimal, or in quotes for text");
    }
    Matcher number = NUMBER.matcher(text);
    return number.matches()
        ? Json.tryParse(asJson(number)).orElseThrow(() -> problem("this number is too long"))
        : StringNode.valueOf(text);
  }

  /** Whether {@code !!str} stands before a scalar, which then takes more room than its text. */
  private static boolean isTaggedText(ScalarNode scalar) {
    int room = scalar.getEndMark().getIndex() - scalar.getStartMark().getIndex();
    return scalar.getTag().equals(Tag.STR)
        && scalar.getAnchor() == null
        && room > scalar.getValue().length();
  }

  private static String asJson(Matcher number) {
    String fraction = number.group(3);
    return number.group(1).replace("+", "")
        + Objects.requireNonNullElse(number.group(2), "0")
        + (fraction == null ? "" : fraction.isEmpty() ? ".0" : "." + fraction)
        + Objects.requireNonNullElse(number.group(4), "");
  }
}

package dev.talaria.config;

import dev.talaria.config.syntax.Literals;
import dev.talaria.config.syntax.Node;
import dev.talaria.config.syntax.Node.Kind;
import dev.talaria.config.syntax.Node.Member;
import dev.talaria.finding.Finding;
import dev.talaria.finding.Remedy;
import dev.talaria.finding.Severity;
import dev.talaria.json.Json;
import dev.talaria.store.Environment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Finds what a host would refuse or misread in one entry, and writes the corrected text. */
final class EntryChecks {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(?i)(bearer )?(<[\\w -]+>|your[_-][\\w-]+|[\\w-]+[_-]here)");

  /** Keys that other hosts read, or that people expect, with the ones that may be meant. */
  private static final Map<String, List<String>> MEANT =
      Map.ofEntries(
          Map.entry("type", List.of("transport")),
          Map.entry("transport", List.of("type")),
          Map.entry("disabled", List.of("enabled")),
          Map.entry("enabled", List.of("disabled")),
          Map.entry("arguments", List.of("args")),
          Map.entry("environment", List.of("env")),
          Map.entry("cmd", List.of("command")),
          Map.entry("serverUrl", List.of("url")),
          Map.entry("httpUrl", List.of("url")),
          Map.entry("headers", List.of("http_headers")),
          Map.entry("timeout", List.of("tool_timeout_sec")),
          Map.entry("include", List.of("tools.include")),
          Map.entry("exclude", List.of("tools.exclude")));

  private final ServerEntry entry;
  private final Origin origin;
  private final Node written;
  private final Definition definition;
  private final Keys keys;
  private final Environment ofHost;
  private final String host;
  private final List<Finding> findings = new ArrayList<>();

  EntryChecks(ServerEntry entry, Keys keys, Environment ofHost) {
    this.entry = entry;
    this.origin = entry.origin().orElseThrow();
    this.written = entry.written();
    this.definition = entry.definition();
    this.keys = keys;
    this.ofHost = ofHost;
    this.host = entry.host().label();
  }

  /** Checks the entry, given all the members of its file that have its name. */
  List<Finding> run(List<Member> namesakes) {
    checkDuplicates(namesakes);
    checkKeys("", written);
    if (!definition.isComplete()) {
      reportIncomplete();
      return findings;
    }
    checkArguments();
    checkValues("env");
    checkValues(Spelling.of(entry.host()).headers());
    checkVariables();
    if (!definition.isStdio()) {
      checkUrl();
    }
    return findings;
  }

  private void reportIncomplete() {
    if (entry.host() == Host.ZED && written.has("settings")) {
      return; // One of Zed's extensions supplies the command.
    }
    add(
        ConfigCode.INCOMPLETE_ENTRY,
        Severity.ERROR,
        origin.member().start(),
        entry.name()
            + (written.isMap() ? " has neither a command nor a URL" : " is not a map of keys")
            + ", so "
            + host
            + " skips it.",
        "Give it a command or a url, and check the indentation of its keys: "
            + pair("command", text("PROGRAM")));
  }

  private void checkDuplicates(List<Member> same) {
    if (same.size() > 1) {
      String lines =
          same.stream()
              .map(member -> String.valueOf(line(member.start())))
              .collect(Collectors.joining(" and "));
      String key = same.getFirst().key();
      add(
          ConfigCode.DUPLICATE_KEY,
          Severity.ERROR,
          same.getLast().start(),
          "%s is defined on lines %s. %s refuses the file or keeps only the last, which is the one shown."
              .formatted(key, lines, host),
          "Remove the one on line %d, or rename it, such as to %s-2."
              .formatted(line(same.getFirst().start()), key));
    }
  }

  private void checkKeys(String prefix, Node map) {
    map.members().stream()
        .filter(member -> !member.key().equals(Node.MERGE_KEY))
        .collect(Collectors.groupingBy(Member::key, LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(this::checkDuplicates);
    if (keys.below(prefix).isEmpty()) {
      return;
    }
    for (Member member : map.distinct()) {
      String key = prefix + member.key();
      keys.type(key)
          .ifPresentOrElse(
              type -> checkType(key, type, member), () -> checkUnknown(prefix, member));
      if (prefix.isEmpty() && member.value().isMap()) {
        checkKeys(key + ".", member.value());
      }
    }
  }

  private void checkUnknown(String prefix, Member member) {
    String key = prefix + member.key();
    if (key.equals("type") && !member.value().text().equals(Definition.SSE)) {
      return; // Harmless: the host does by itself what the key asks for.
    }
    MEANT.getOrDefault(key, List.of()).stream()
        .filter(other -> keys.type(other).isPresent())
        .findFirst()
        .or(() -> Typos.nearest(member.key(), keys.below(prefix)).map(prefix::concat))
        .ifPresent(meant ->
            add(
                ConfigCode.UNKNOWN_KEY,
                Severity.WARNING,
                member.start(),
                "%s does not read %s. Did you mean %s?".formatted(host, key, meant),
                rename(member, meant)));
  }

  private String rename(Member member, String meant) {
    if (member.value().isMap() || member.value().isList() || meant.contains(".")) {
      return "Rename it to " + meant + ".";
    }
    boolean opposite = Set.of("enabled", "disabled").containsAll(List.of(member.key(), meant));
    JsonNode value =
        opposite
            ? JsonNodeFactory.instance.booleanNode(!member.value().flag().orElse(true))
            : member.value().kind() == Kind.STRING
                ? text(KnownSecrets.mask(meant, member.value().text()))
                : member.value().toJson();
    return "Write: " + pair(meant, value);
  }

  private void checkType(String key, Keys.Type type, Member member) {
    Node value = member.value();
    if (!value.isSet() || value.text().contains("${")) {
      return;
    }
    String wanted =
        switch (type) {
          case NUMBER ->
              value.number().isPresent()
                  ? ""
                  : "a number with no unit, such as " + pair(member.key(), Json.literal("60"));
          case FLAG -> value.flag().isPresent() ? "" : "true or false";
          case MAP ->
              value.isMap() || (value.isList() && value.items().isEmpty())
                  ? ""
                  : "a map, such as " + pair(key, maskedMap(key));
          case TEXT -> value.isScalar() || entry.host() == Host.ZED ? "" : "one string";
          case LIST -> value.isMap() ? "a list" : "";
          case OTHER ->
              value.isMap() || keys.below(key + ".").isEmpty()
                  ? ""
                  : "a map of " + String.join(", ", new TreeSet<>(keys.below(key + ".")));
        };
    if (!wanted.isEmpty()) {
      add(
          ConfigCode.WRONG_TYPE,
          type == Keys.Type.MAP ? Severity.ERROR : Severity.WARNING,
          member.start(),
          host + " cannot use this value of " + key + ".",
          "Make it " + wanted + ".");
    }
  }

  private JsonNode maskedMap(String key) {
    ObjectNode map = Json.object();
    (key.equals("env") ? definition.env() : definition.headers())
        .forEach((name, value) -> map.put(name, KnownSecrets.mask(name, value)));
    return map.isEmpty() ? map.put("NAME", "value") : map;
  }

  private void checkArguments() {
    Node args = written.get("args");
    List<Node> unquoted = args.items().stream().filter(item -> item.kind() != Kind.STRING).toList();
    if (!args.isScalar() && unquoted.isEmpty()) {
      return;
    }
    List<String> masked = KnownSecrets.mask(definition.args());
    String fix = "Write: " + pair("args", Json.array(masked));
    if (args.isScalar()) {
      add(
          ConfigCode.ARGS_NOT_A_LIST,
          Severity.ERROR,
          args.start(),
          "args is one string. " + host + " needs a list, and fails to launch the server.",
          fix);
    } else {
      add(
          ConfigCode.NOT_A_STRING,
          Severity.ERROR,
          unquoted.getFirst().start(),
          "args holds "
              + describe(unquoted.getFirst())
              + " without quotes. "
              + host
              + " needs strings, and fails to launch the server.",
          fix);
    }
    offer("args", Json.write(Json.array(definition.args())), masked.equals(definition.args()));
  }

  private void checkValues(String key) {
    for (Member member : written.get(key).distinct()) {
      Node value = member.value();
      String shown = KnownSecrets.mask(member.key(), value.text());
      // VS Code takes numbers, and null to unset a variable.
      boolean allowed =
          entry.host() == Host.VSCODE && (value.kind() == Kind.NUMBER || value.kind() == Kind.NULL);
      if (value.kind() != Kind.STRING && !allowed) {
        add(
            ConfigCode.NOT_A_STRING,
            Severity.ERROR,
            member.start(),
            "%s.%s is %s without quotes. %s needs a string, and fails to launch the server."
                .formatted(key, member.key(), describe(value), host),
            "Write: " + pair(member.key(), text(shown)));
        offer(
            key + "." + member.key(), value.text(), value.isScalar() && shown.equals(value.text()));
      } else if (PLACEHOLDER.matcher(value.text()).matches()) {
        add(
            ConfigCode.PLACEHOLDER_VALUE,
            Severity.WARNING,
            member.start(),
            key + "." + member.key() + " still holds a placeholder.",
            "Replace it with the real value.");
      }
    }
  }

  private void checkVariables() {
    Variables variables = new Variables(entry, ofHost, Map.of());
    Stream.of(
            definition.words(),
            definition.env().values(),
            definition.headers().values(),
            List.of(definition.cwd(), definition.url()))
        .flatMap(Collection::stream)
        .forEach(variables::expand);
    if (entry.host() == Host.CODEX) {
      written.get("bearer_token_env_var").string().ifPresent(variables::variable);
    }
    for (String name : entry.enabled() ? variables.unset() : Set.<String>of()) {
      int use = origin.document().source().text().indexOf(name, origin.member().keyEnd());
      boolean hermes = entry.host().followsHermes();
      add(
          ConfigCode.UNSET_VARIABLE,
          Severity.WARNING,
          Math.max(use, origin.member().start()),
          name + " is not set" + (hermes ? ", so the server gets the text ${" + name + "}." : "."),
          hermes && name.contains(":-")
              ? "Hermes has no default values in references. Write the name alone."
              : hermes
                  ? "Add "
                      + name
                      + "=… to "
                      + entry.file().orElseThrow().resolveSibling(".env")
                      + "."
                  : "Set it in the environment that starts " + host + " and Talaria.");
    }
  }

  private void checkUrl() {
    int at = written.get(Definition.urlKey(written)).start();
    if (!definition.url().contains("$") && UrlTarget.url(definition.url()).isEmpty()) {
      add(
          ConfigCode.INVALID_URL,
          Severity.ERROR,
          at,
          entry.display() + " is not an HTTP URL.",
          "Write it in full: " + pair(Definition.urlKey(written), text("https://example.com/mcp")));
    }
    if (entry.host() == Host.CLAUDE_CODE && !written.has("type")) {
      add(
          ConfigCode.TRANSPORT_KEY,
          Severity.WARNING,
          at,
          "Claude Code needs a type beside a url.",
          "Add: " + pair("type", text("http")));
      offer("type", "http", true);
    } else if (entry.host() == Host.CLAUDE_DESKTOP) {
      add(
          ConfigCode.TRANSPORT_KEY,
          Severity.WARNING,
          at,
          "Claude Desktop may not read a URL from this file.",
          "Add the server as a connector in its settings.");
    } else if (!definition.command().isEmpty()) {
      add(
          ConfigCode.TRANSPORT_KEY,
          Severity.WARNING,
          at,
          "It has both a url and a command, and the url is used.",
          "Remove one of them.");
    }
  }

  private static String describe(Node value) {
    return switch (value.kind()) {
      case NULL, MISSING -> "an empty value";
      default -> "a " + value.kind().name().toLowerCase(Locale.ROOT);
    };
  }

  /** Gives the latest finding a remedy, unless that would carry a secret into a report. */
  private void offer(String key, String value, boolean harmless) {
    if (harmless) {
      findings.add(findings.removeLast().withRemedy(new Remedy.SetKey(key, value)));
    }
  }

  private void add(ConfigCode code, Severity severity, int offset, String message, String fix) {
    findings.add(
        new Finding(
            code,
            severity,
            entry.name(),
            message,
            fix,
            origin.document().evidence(offset, KnownSecrets.writtenIn(definition))));
  }

  private String pair(String key, JsonNode value) {
    return Literals.pair(origin.document().format(), key, value);
  }

  private int line(int offset) {
    return origin.document().source().line(offset);
  }

  private static JsonNode text(String text) {
    return StringNode.valueOf(text);
  }
}

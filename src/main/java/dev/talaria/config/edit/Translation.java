package dev.talaria.config.edit;

import dev.talaria.config.ConfigException;
import dev.talaria.config.Definition;
import dev.talaria.config.Host;
import dev.talaria.config.Location;
import dev.talaria.config.ServerEntry;
import dev.talaria.config.Spelling;
import dev.talaria.config.ToolFilter;
import dev.talaria.config.syntax.Node;
import dev.talaria.json.Json;
import dev.talaria.store.FileProblem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says an entry in another host's spelling, and notes what that host cannot say. */
final class Translation {

  private static final Set<String> COMMON =
      Set.of(
          "command",
          "args",
          "env",
          "url",
          "serverUrl",
          "httpUrl",
          "type",
          "transport",
          "enabled",
          "disabled",
          "tools");
  private static final Set<String> NAMING_VARIABLES =
      Set.of("env_vars", "bearer_token_env_var", "env_http_headers");

  private final ServerEntry entry;
  private final Location to;
  private final Node written;
  private final List<String> notes = new ArrayList<>();

  Translation(ServerEntry entry, Location to) {
    this.entry = entry;
    this.to = to;
    this.written = entry.origin().map(origin -> origin.member().value()).orElse(Node.MISSING);
    boolean elsewhere =
        entry
            .file()
            .filter(file -> !Objects.equals(file.getParent(), to.file().getParent()))
            .isPresent();
    if (elsewhere && entry.host().followsHermes() && Json.text(written.toJson()).contains("${")) {
      notes.add("Variables from the .env beside the original are not copied.");
    }
  }

  /** The keys of an entry that no definition covers. */
  static List<String> ownKeys(Host host, Node entry) {
    Spelling keys = Spelling.of(host);
    List<String> covered =
        List.of(
            keys.headers(),
            keys.cwd(),
            keys.timeout(),
            keys.connectTimeout(),
            keys.include(),
            keys.exclude());
    return entry.distinct().stream()
        .map(Node.Member::key)
        .filter(key -> !COMMON.contains(key) && !covered.contains(key))
        .toList();
  }

  /** A note that these keys are left out, if there are any. */
  static List<String> lost(List<String> keys, Host to) {
    return keys.isEmpty()
        ? List.of()
        : List.of(
            "Left out, since "
                + to.label()
                + " would not read them as meant: "
                + String.join(", ", keys)
                + ".");
  }

  static boolean alike(Host one, Host other) {
    return one == other || (one.followsHermes() && other.followsHermes());
  }

  List<String> notes() {
    return notes;
  }

  void writeTo(EntryDraft draft) throws FileProblem, ConfigException {
    Definition old = VariableSpelling.respell(entry.definition(), entry.host(), to.host());
    Map<String, String> env = new LinkedHashMap<>(old.env());
    Map<String, String> headers = new LinkedHashMap<>(old.headers());
    if (entry.host() == Host.CODEX) {
      referToNamed(env, headers);
    }
    Map<String, String> named = to.host() == Host.CODEX ? byName(env, headers) : Map.of();
    draft.define(supported(old.withMaps(env, headers)));
    for (Map.Entry<String, String> key : named.entrySet()) {
      draft.set(key.getKey(), key.getValue());
    }
    noteLosses(Json.text(draft.written().toJson()));
    noteLostDefaults();
  }

  /** A definition without what the other host has no key for. */
  private Definition supported(Definition old) {
    Spelling keys = Spelling.of(to.host());
    Optional<String> cwd =
        Optional.of(VariableSpelling.respell(old.cwd(), entry.host(), to.host()))
            .filter(folder -> !folder.isEmpty());
    Optional<Boolean> enabled = entry.enabled() ? Optional.empty() : Optional.of(false);
    return new Definition(
        old.transport(),
        old.isStdio() ? old.command() : "",
        old.args(),
        old.env(),
        kept(keys.cwd(), "the working folder", cwd).orElse(""),
        old.url(),
        old.headers(),
        kept(keys.timeout(), "the call timeout", old.timeout()),
        kept(keys.connectTimeout(), "the connect timeout", old.connectTimeout()),
        kept(Spelling.switchKey(to.host()), "being turned off", enabled).orElse(true),
        filter(old.filter(), keys));
  }

  /** Turns Codex's keys that name variables into references. */
  private void referToNamed(Map<String, String> env, Map<String, String> headers) {
    Spelling.passedByCodex(written).forEach(name -> env.put(name, reference(name)));
    written
        .get("env_http_headers")
        .stringMap()
        .forEach((header, name) -> headers.put(header, reference(name)));
    written
        .get("bearer_token_env_var")
        .string()
        .ifPresent(name -> headers.put("Authorization", "Bearer " + reference(name)));
  }

  /** Codex expands nothing, and has keys that name variables. This moves references into those. */
  private static Map<String, String> byName(Map<String, String> env, Map<String, String> headers) {
    Map<String, String> keys = new LinkedHashMap<>();
    List<String> passed =
        env.keySet().stream().filter(name -> ("${" + name + "}").equals(env.get(name))).toList();
    if (!passed.isEmpty()) {
      passed.forEach(env::remove);
      keys.put("env_vars", Json.write(Json.array(passed)));
    }
    new LinkedHashMap<>(headers)
        .forEach((header, value) -> {
          boolean bearer = header.equalsIgnoreCase("Authorization") && value.startsWith("Bearer ");
          Matcher use =
              VariableSpelling.BRACED.matcher(bearer ? value.substring("Bearer ".length()) : value);
          if (use.matches()) {
            headers.remove(header);
            keys.put(bearer ? "bearer_token_env_var" : "env_http_headers." + header, use.group(1));
          }
        });
    return keys;
  }

  private ToolFilter filter(ToolFilter old, Spelling keys) {
    List<String> exclude =
        old.hermesRules() && old.include().isPresent() ? List.of() : old.exclude();
    Optional<List<String>> include =
        old.include().map(names -> names.stream().filter(name -> !exclude.contains(name)).toList());
    ToolFilter filter =
        ToolFilter.ALL.withLists(
            kept(keys.include(), "the tools to include", include),
            kept(
                    keys.exclude(),
                    "the tools to exclude",
                    Optional.of(exclude).filter(names -> !names.isEmpty()))
                .orElse(List.of()));
    if (!to.host().followsHermes()
        && Stream.concat(filter.include().orElse(List.of()).stream(), filter.exclude().stream())
            .anyMatch(name -> name.matches(".*[*?\\[].*"))) {
      notes.add(
          to.host().label() + " matches whole tool names, so replace the patterns in the filter.");
    }
    return filter;
  }

  private void noteLosses(String copied) {
    notes.addAll(
        lost(
            ownKeys(entry.host(), written).stream()
                .filter(key -> !NAMING_VARIABLES.contains(key))
                .toList(),
            to.host()));
    boolean knowsBuiltIns =
        to.host().followsHermes() || to.host() == Host.CURSOR || to.host() == Host.VSCODE;
    Pattern.compile("\\$\\{([^}]*)}")
        .matcher(copied)
        .results()
        .filter(use ->
            to.host().reference("").isEmpty()
                || use.group(1).startsWith("input:")
                || (!knowsBuiltIns && VariableSpelling.BUILT_IN.matcher(use.group(1)).matches()))
        .map(use ->
            to.host().label() + " does not expand " + use.group() + ". Replace it with its value.")
        .distinct()
        .forEach(notes::add);
  }

  private void noteLostDefaults() {
    if (VariableSpelling.hasDefaults(entry.host()) && !VariableSpelling.hasDefaults(to.host())) {
      VariableSpelling.BRACED
          .matcher(Json.text(written.toJson()))
          .results()
          .filter(use -> use.group().contains(":-"))
          .map(use ->
              "%s has no default values in references, so %s must be set."
                  .formatted(to.host().label(), use.group(1)))
          .distinct()
          .forEach(notes::add);
    }
  }

  private <T> Optional<T> kept(String key, String what, Optional<T> value) {
    if (key.isEmpty() && value.isPresent()) {
      notes.add(to.host().label() + " has no key for " + what + ", so that is not copied.");
      return Optional.empty();
    }
    return value;
  }

  private String reference(String variable) {
    return VariableSpelling.reference(variable, to.host());
  }
}

package dev.talaria.cli;

import dev.talaria.config.ConfigException;
import dev.talaria.config.Definition;
import dev.talaria.config.ServerEntry;
import dev.talaria.config.ToolFilter;
import dev.talaria.config.edit.Change;
import dev.talaria.config.edit.Draft;
import dev.talaria.config.edit.Edits;
import dev.talaria.config.edit.Proxying;
import dev.talaria.store.FileProblem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code talaria configure}. */
@Command(name = "configure", description = "Change a server's entry.")
final class ConfigureCommand implements Action {
  @Parameters(paramLabel = "NAME", description = EditOptions.NAME)
  private String name = "";

  @Option(
      names = "--include",
      paramLabel = "T,...",
      description = "Expose only these tools. Empty removes the list.")
  private List<String> include = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "T,...",
      description = "Hide these tools. Empty removes the list.")
  private List<String> exclude = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Set a key in the host's spelling, such as timeout=45 or env.PORT=8080.")
  private List<String> settings = new ArrayList<>();

  @Option(names = "--env", paramLabel = "K=V", description = "Set a variable of a stdio server.")
  private List<String> env = new ArrayList<>();

  @Option(
      names = "--header",
      paramLabel = "'K: V'",
      description = "Set a header of an HTTP server.")
  private List<String> headers = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long its host waits for each answer.")
  private @Nullable String timeout;

  @Option(
      names = "--connect-timeout",
      paramLabel = "SECONDS",
      description = "How long it may take to start.")
  private @Nullable String connectTimeout;

  @Option(names = "--unset", paramLabel = "KEY", description = "Remove a key.")
  private List<String> unset = new ArrayList<>();

  @Option(names = "--rename", paramLabel = "NAME", description = "Rename the entry.")
  private @Nullable String rename;

  @Option(
      names = "--watch",
      negatable = true,
      description = "Send the host's traffic through talaria proxy, or stop that.")
  private @Nullable Boolean watch;

  @Mixin private EditOptions editing;

  @Override
  public int run(Terminal terminal) throws UsageException, ConfigException, FileProblem {
    boolean keys =
        Stream.of(rename, timeout, connectTimeout).anyMatch(Objects::nonNull)
            || Stream.of(include, exclude, settings, unset, env, headers)
                .anyMatch(given -> !given.isEmpty());
    if (keys == (watch != null)) {
      throw new UsageException(
          keys
              ? "--watch and --no-watch go alone, so that one undoes the other exactly."
              : "Say what to change: --include, --exclude, --set, --unset, --rename or --watch.");
    }
    ServerEntry entry = editing.entry(terminal, name);
    Change change =
        watch == null ? changeKeys(entry) : watch ? Proxying.watch(entry) : Proxying.unwatch(entry);
    int exit = editing.write(terminal, change, "Changed", entry.name());
    if (!names(exclude).isEmpty()
        && change
            .entry()
            .map(ServerEntry::filter)
            .filter(filter -> filter.hermesRules() && filter.include().isPresent())
            .isPresent()) {
      terminal.tell(
          "Hermes ignores tools.exclude while there is a tools.include. Remove that with --include ''.");
    }
    return exit;
  }

  private Change changeKeys(ServerEntry entry) throws UsageException, ConfigException, FileProblem {
    Draft draft = Edits.of(entry);
    ToolFilter old = entry.filter();
    draft.define(
        withOptions(entry.definition())
            .withFilter(
                old.withLists(
                    include.isEmpty()
                        ? old.include()
                        : Optional.of(names(include)).filter(names -> !names.isEmpty()),
                    exclude.isEmpty() ? old.exclude() : names(exclude))));
    for (String key : unset) {
      draft.unset(key);
    }
    for (Map.Entry<String, String> setting :
        LaunchOptions.pairs(settings, '=', "--set takes KEY=VALUE").entrySet()) {
      draft.set(setting.getKey(), setting.getValue());
    }
    return draft.rename(rename == null ? entry.name() : rename).change();
  }

  /** The options that {@code add} has too, which mean the same for every host. */
  private Definition withOptions(Definition old) throws UsageException {
    if (!(old.isStdio() ? headers : env).isEmpty()) {
      throw new UsageException(
          "--env is for a server with a command, and --header for one with a URL.");
    }
    Map<String, String> variables = new LinkedHashMap<>(old.env());
    variables.putAll(LaunchOptions.pairs(env, '=', "--env takes K=V"));
    Map<String, String> given = LaunchOptions.pairs(headers, ':', "--header takes 'K: V'");
    Map<String, String> sent = new LinkedHashMap<>(old.headers());
    sent.keySet().removeIf(key -> given.keySet().stream().anyMatch(key::equalsIgnoreCase));
    sent.putAll(given);
    return old.withMaps(variables, sent)
        .withTimeouts(
            LaunchOptions.seconds(timeout, "--timeout").or(old::timeout),
            LaunchOptions.seconds(connectTimeout, "--connect-timeout").or(old::connectTimeout));
  }

  private static List<String> names(List<String> lists) {
    return lists.stream()
        .flatMap(list -> Stream.of(list.split(",", -1)))
        .map(String::strip)
        .filter(tool -> !tool.isEmpty())
        .distinct()
        .toList();
  }
}

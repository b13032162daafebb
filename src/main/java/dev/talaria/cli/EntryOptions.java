package dev.talaria.cli;

import dev.talaria.config.Definition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * What {@code add} and {@code configure} both write into an entry. It means the same for every
 * host.
 */
final class EntryOptions {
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

  boolean given() {
    return !env.isEmpty() || !headers.isEmpty() || timeout != null || connectTimeout != null;
  }

  /** Whether they fit the server: variables need a command, and headers a URL. */
  boolean suit(boolean stdio) {
    return (stdio ? headers : env).isEmpty();
  }

  Definition applyTo(Definition old) throws UsageException {
    if (!suit(old.isStdio())) {
      throw new UsageException(
          "--env is for a server with a command, and --header for one with a URL.");
    }
    Map<String, String> variables = new LinkedHashMap<>(old.env());
    variables.putAll(OptionValues.variables(env));
    Map<String, String> given = OptionValues.headers(headers);
    Map<String, String> sent = new LinkedHashMap<>(old.headers());
    sent.keySet().removeIf(key -> given.keySet().stream().anyMatch(key::equalsIgnoreCase));
    sent.putAll(given);
    return old.withMaps(variables, sent)
        .withTimeouts(
            OptionValues.seconds(timeout, "--timeout").or(old::timeout),
            OptionValues.seconds(connectTimeout, "--connect-timeout").or(old::connectTimeout));
  }
}

package dev.talaria.cli;

import dev.talaria.config.Approvals;
import dev.talaria.config.Catalog;
import dev.talaria.config.ConfigException;
import dev.talaria.config.Launch;
import dev.talaria.config.Overrides;
import dev.talaria.config.ServerEntry;
import dev.talaria.recording.Header;
import dev.talaria.recording.Recorder;
import dev.talaria.recording.Recordings;
import dev.talaria.recording.Secrets;
import dev.talaria.session.Protocols;
import dev.talaria.session.Sessions;
import dev.talaria.store.FileProblem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which server is meant, and how to launch or reach it. */
final class LaunchOptions {
  private static final double LONGEST_SECONDS = 1e8;

  @Mixin private ConfigOption config;

  @Option(
      names = "--record",
      paramLabel = "FILE",
      description = "Record to this file, not to Talaria's folder.")
  private @Nullable Path record;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to wait for each answer.")
  private @Nullable String timeout;

  @Option(
      names = "--connect-timeout",
      paramLabel = "SECONDS",
      description = "How long the server may take to start.")
  private @Nullable String connectTimeout;

  @Option(names = "--env", paramLabel = "K=V", description = "Give a stdio server a variable.")
  private List<String> env = new ArrayList<>();

  @Option(names = "--header", paramLabel = "'K: V'", description = "Send an HTTP header.")
  private List<String> headers = new ArrayList<>();

  @Option(
      names = "--input",
      paramLabel = "ID=VALUE",
      description = "Answer an input of a VS Code config.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--protocol",
      paramLabel = "REVISION",
      description = "Force a revision, such as 2025-11-25, or an era: legacy or stateless.")
  private @Nullable String protocol;

  Optional<Path> config(Terminal terminal) {
    return config.file(terminal);
  }

  Optional<Path> recordFile(Terminal terminal) {
    return Optional.ofNullable(record).map(terminal::path);
  }

  /** Finds SERVER. One from a project's folder needs an approval or {@code --config}. */
  ServerEntry entry(Terminal terminal, String server) throws ConfigException, FileProblem {
    ServerEntry entry = Catalog.resolve(terminal.environment(), config(terminal), server);
    new Approvals(terminal.environment()).requireForProject(entry);
    return entry;
  }

  Overrides overrides() throws UsageException {
    if (protocol != null && !Protocols.choices().contains(protocol)) {
      throw new UsageException(
          "--protocol takes one of "
              + String.join(", ", Protocols.choices())
              + ", not \""
              + protocol
              + "\".");
    }
    return new Overrides(
        pairs(env, '=', "--env takes K=V"),
        pairs(headers, ':', "--header takes 'K: V'"),
        seconds(timeout, "--timeout"),
        seconds(connectTimeout, "--connect-timeout"),
        Optional.ofNullable(protocol),
        pairs(inputs, '=', "--input takes ID=VALUE"));
  }

  /** Starts the recording: in the named file, or else an automatic one. */
  Recorder recorder(Terminal terminal, Launch launch, String source) throws FileProblem {
    Header header = Sessions.header(launch, source);
    Secrets secrets = new Secrets(launch.secrets());
    return record == null
        ? new Recordings(terminal.environment()).start(header, secrets)
        : Recorder.create(terminal.path(record), header, secrets);
  }

  /** Splits each word at a separator. A bad word is not repeated, since it may be a secret. */
  static Map<String, String> pairs(List<String> words, char separator, String usage)
      throws UsageException {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String word : words) {
      int at = word.indexOf(separator);
      if (at < 1) {
        throw new UsageException(usage + ", with a name before the " + separator + ".");
      }
      String value = word.substring(at + 1);
      pairs.put(word.substring(0, at).strip(), separator == ':' ? value.strip() : value);
    }
    return pairs;
  }

  static Optional<Duration> seconds(@Nullable String text, String option) throws UsageException {
    if (text == null) {
      return Optional.empty();
    }
    double seconds = text.matches("\\d*\\.?\\d+") ? Double.parseDouble(text) : 0;
    if (seconds <= 0) {
      throw new UsageException(
          option + " takes a number of seconds above 0, not \"" + text + "\".");
    }
    return Optional.of(Duration.ofNanos((long) (Math.min(seconds, LONGEST_SECONDS) * 1e9)));
  }
}

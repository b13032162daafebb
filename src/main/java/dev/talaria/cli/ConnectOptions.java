package dev.talaria.cli;

import dev.talaria.config.ConfigException;
import dev.talaria.config.Launch;
import dev.talaria.config.ServerEntry;
import dev.talaria.protocol.LogLevels;
import dev.talaria.recording.Recorder;
import dev.talaria.session.Connector;
import dev.talaria.session.InputHandler;
import dev.talaria.session.Session;
import dev.talaria.store.FileProblem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that connects, and the connection that they make. */
final class ConnectOptions {
  static final String SERVER =
      "A configured name, an http(s) URL, or a command line in one argument.";

  @Mixin private LaunchOptions launching;
  @Mixin private InputOptions answering;

  @Option(
      names = "--root",
      paramLabel = "FOLDER",
      description = "Offer the server a folder as a root.")
  private List<Path> roots = new ArrayList<>();

  @Option(
      names = "--log-level",
      paramLabel = "LEVEL",
      description = "Ask for the server's logs from this level up, and print them and its stderr.")
  private @Nullable String logLevel;

  LaunchOptions launching() {
    return launching;
  }

  /** Prepares a connection to SERVER; {@link Visit#connect} makes it. */
  Visit visit(Terminal terminal, String server)
      throws UsageException, ConfigException, FileProblem {
    return visit(terminal, launching.entry(terminal, server), UnaryOperator.identity());
  }

  Visit visit(Terminal terminal, ServerEntry entry, Visit.Findings findings, InputHandler inputs)
      throws UsageException, ConfigException, FileProblem {
    return visit(terminal, entry, entry.launch(launching.overrides()), findings, inputs);
  }

  /** Prepares a connection to an entry whose launch is changed first. */
  Visit visit(Terminal terminal, ServerEntry entry, UnaryOperator<Launch> change)
      throws UsageException, ConfigException, FileProblem {
    Launch launch = change.apply(entry.launch(launching.overrides()));
    return visit(
        terminal, entry, launch, Visit.Findings.PRINTED, answering.handler(terminal, launch));
  }

  private Visit visit(
      Terminal terminal,
      ServerEntry entry,
      Launch launch,
      Visit.Findings findings,
      InputHandler inputs)
      throws UsageException, FileProblem {
    if (logLevel != null && !LogLevels.ALL.contains(logLevel)) {
      throw new UsageException(
          "--log-level takes one of "
              + String.join(", ", LogLevels.ALL)
              + ", not \""
              + logLevel
              + "\".");
    }
    for (Path root : roots) {
      if (!Files.exists(terminal.path(root))) {
        throw new UsageException("--root names " + root + ", which does not exist.");
      }
    }
    Recorder recorder = launching.recorder(terminal, launch, "cli");
    Session session =
        new Session(
            launch,
            recorder,
            Connector.of(launch, terminal.environment(), TerminalSignIn.inPassing(terminal)),
            inputs);
    session.setRoots(roots.stream().map(terminal::path).toList());
    if (logLevel != null) {
      session.presetLogLevel(logLevel);
      recorder.recording().listen(new LogPrinter(terminal, recorder.recording()));
    }
    return new Visit(terminal, entry, session, findings);
  }
}

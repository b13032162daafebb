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
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that visits one server, and the connection that they make. */
sealed class VisitOptions permits ConnectOptions {
  @Mixin private SessionOptions launching = new SessionOptions();
  @Mixin private RecordOption record = new RecordOption();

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

  RecordOption record() {
    return record;
  }

  /** Who answers the server's sampling and elicitation requests. */
  InputHandler inputs(Terminal terminal, Launch launch) throws UsageException, FileProblem {
    return InputHandler.DECLINE;
  }

  /** Prepares a connection to SERVER; {@link Visit#connect} makes it. */
  Visit visit(Terminal terminal, String server)
      throws UsageException, ConfigException, FileProblem {
    ServerEntry entry = launching.entry(terminal, server);
    entry.findings().forEach(terminal::tell);
    return visit(terminal, entry, launching.launch(terminal, entry), Visit.Findings.PRINTED);
  }

  Visit visit(Terminal terminal, ServerEntry entry, Launch launch, Visit.Findings findings)
      throws UsageException, FileProblem {
    InputHandler inputs = inputs(terminal, launch);
    Optional<String> level = OptionValues.oneOf(logLevel, LogLevels.ALL, "--log-level");
    for (Path root : roots) {
      if (!Files.exists(terminal.path(root))) {
        throw new UsageException("--root names " + root + ", which does not exist.");
      }
    }
    Recorder recorder = record.recorder(terminal, launch, "cli");
    Session session =
        new Session(
            launch,
            recorder,
            Connector.of(launch, terminal.environment(), TerminalSignIn.inPassing(terminal)),
            inputs);
    session.setRoots(roots.stream().map(terminal::path).toList());
    if (level.isPresent()) {
      session.presetLogLevel(level.get());
      recorder.recording().listen(new LogPrinter(terminal, recorder.recording()));
    }
    return new Visit(terminal, entry, session, findings);
  }
}

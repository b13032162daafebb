package dev.talaria.cli;

import dev.talaria.config.Approvals;
import dev.talaria.config.Catalog;
import dev.talaria.config.ConfigCode;
import dev.talaria.config.ConfigException;
import dev.talaria.config.Launch;
import dev.talaria.config.ServerEntry;
import dev.talaria.config.syntax.Source;
import dev.talaria.finding.Finding;
import dev.talaria.replay.check.Check;
import dev.talaria.replay.check.CheckReader;
import dev.talaria.replay.check.CheckResult;
import dev.talaria.replay.check.CheckRun;
import dev.talaria.replay.check.DemoCheck;
import dev.talaria.replay.check.StepResult;
import dev.talaria.store.FileProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code talaria check}. */
@Command(name = "check", description = "Run an acceptance check.")
final class CheckCommand implements Action {
  private static final int CLEANUP_SECONDS = 60;

  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "The check's YAML file, or demo for the demo server's own check.")
  private Path file = Path.of("");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "SERVER",
      description = ConnectOptions.SERVER + " It overrides the file's.")
  private @Nullable String server;

  @Mixin private JsonOption json;
  @Mixin private JUnitOption junit;
  @Mixin private ConnectOptions connection;

  @Override
  public int run(Terminal terminal) throws UsageException, ConfigException, IOException {
    Path path = terminal.path(file);
    junit.prepare(
        terminal,
        Stream.concat(Stream.of(path), connection.launching().config(terminal).stream()).toList());
    boolean builtIn = file.toString().equals(ServerEntry.DEMO) && !Files.isRegularFile(path);
    Check check =
        CheckReader.read(builtIn ? DemoCheck.source() : Source.read(path, terminal.environment()));
    CheckResult result = runToTheEnd(terminal, check, entry(terminal, check));
    if (json.wanted()) {
      terminal.print(result.toJson());
    } else {
      terminal.print(result.status() + ": " + result.summary());
    }
    junit.write(terminal, () -> result.toJUnit("check " + file.getFileName()));
    if (result.unanswered()) {
      return Exit.NO_ANSWER;
    }
    return result.passed() ? Exit.OK : Exit.FAILED;
  }

  /** The file may be a stranger's, so its server is only ever looked up by name. */
  private ServerEntry entry(Terminal terminal, Check check)
      throws UsageException, ConfigException, FileProblem {
    if (server != null) {
      return connection.launching().entry(terminal, server);
    }
    if (check.server().isEmpty()) {
      throw new UsageException(
          file + " names no server. Add server: NAME to it, or give SERVER after the file.");
    }
    if (check.server().equals(ServerEntry.DEMO)) {
      return ServerEntry.demo(terminal.environment());
    }
    ServerEntry entry =
        Catalog.load(terminal.environment(), connection.launching().config(terminal))
            .require(check.server());
    new Approvals(terminal.environment()).requireForProject(entry);
    return entry;
  }

  /** Ctrl+C ends the server and so the step under way. The JVM then waits for the cleanup. */
  private CheckResult runToTheEnd(Terminal terminal, Check check, ServerEntry entry)
      throws UsageException, ConfigException, IOException {
    entry.findings().stream().filter(finding -> !isAboutTheFolder(finding)).forEach(terminal::tell);
    Launch launch = connection.launching().launch(terminal, entry);
    CompletableFuture<Boolean> finished = new CompletableFuture<>();
    Thread waiting =
        new Thread(
            () -> finished.completeOnTimeout(false, CLEANUP_SECONDS, TimeUnit.SECONDS).join(),
            "check-cleanup");
    Runtime.getRuntime().addShutdownHook(waiting);
    try (CheckRun run = new CheckRun(check);
        Visit visit =
            connection.visit(terminal, entry, run.withFolder(launch), Visit.Findings.PRINTED)) {
      return run.run(visit.session(), visit::connect, step -> print(terminal, step));
    } finally {
      finished.complete(true);
    }
  }

  /** To a host <code>${tmp}</code> is an unset variable, but a check fills it in. */
  private static boolean isAboutTheFolder(Finding finding) {
    return finding.code() == ConfigCode.UNSET_VARIABLE && finding.message().startsWith("tmp ");
  }

  private void print(Terminal terminal, StepResult step) {
    if (!json.wanted()) {
      terminal.print("%-6s%s".formatted(step.verdict().label(), step.title()));
      step.message().lines().forEach(line -> terminal.print("      " + line));
      terminal.flush();
    }
  }
}

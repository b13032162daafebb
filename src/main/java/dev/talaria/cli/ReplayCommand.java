package dev.talaria.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talaria.config.ConfigException;
import dev.talaria.recording.Recording;
import dev.talaria.replay.Comparison;
import dev.talaria.replay.Pace;
import dev.talaria.replay.RecordedRequest;
import dev.talaria.replay.Replay;
import dev.talaria.replay.ReplayException;
import dev.talaria.replay.Script;
import dev.talaria.session.NoAnswer;
import dev.talaria.store.FileProblem;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code talaria replay}. */
@Command(
    name = "replay",
    description = "Send a recording's requests again and compare the answers.")
final class ReplayCommand implements Action {
  static final List<String> PACES = List.of("at-once", "recorded", "step");

  @Parameters(index = "0", paramLabel = "RECORDING", description = "The recording's file.")
  private Path file = Path.of("");

  @Parameters(index = "1", paramLabel = "SERVER", description = ConnectOptions.SERVER)
  private String server = "";

  @Option(
      names = "--only",
      paramLabel = "EVENT",
      split = ",",
      description = "Send only the requests with these event numbers.")
  private List<Integer> only = new ArrayList<>();

  @Option(
      names = "--pace",
      paramLabel = "PACE",
      description =
          "at-once (the default), recorded, or step, which waits for Enter before each request.")
  private String pace = "at-once";

  @Option(
      names = "--dry-run",
      description = "List the requests with their event numbers, and start nothing.")
  private boolean dryRun;

  @Mixin private ReportOptions report;
  @Mixin private VisitOptions connection;

  @Override
  public int run(Terminal terminal) throws UsageException, ConfigException, FileProblem {
    Path source = terminal.path(file);
    Pace chosenPace = pace(terminal);
    Optional<Path> again = connection.record().file(terminal);
    if (again.isPresent()) {
      Outputs.spare("--record", again.get(), source);
    }
    report.prepare(
        terminal,
        Stream.concat(Stream.of(source), connection.launching().config(terminal).stream())
            .toList());
    try (Recording recording = Recording.open(source)) {
      Script script = Script.of(recording);
      List<RecordedRequest> requests = chosen(script);
      script.gaps().forEach(terminal::tell);
      if (dryRun) {
        report.list(terminal, script, requests);
        return Exit.OK;
      }
      return report.finish(
          terminal,
          "replay " + source.getFileName(),
          replay(terminal, script, requests, chosenPace));
    }
  }

  private List<Comparison> replay(
      Terminal terminal, Script script, List<RecordedRequest> requests, Pace chosenPace)
      throws UsageException, ConfigException, FileProblem {
    Visit visit = connection.visit(terminal, server);
    try (visit) {
      visit.session().declareCapabilities(script.hostCapabilities());
      visit.connect();
      return new Replay(script, requests, visit.session())
          .run(chosenPace, each -> report.print(terminal, each));
    } catch (ReplayException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    } catch (NoAnswer e) {
      return Replay.unconnected(requests, visit.explain(e).message());
    }
  }

  private List<RecordedRequest> chosen(Script script) throws UsageException {
    for (int row : only) {
      if (script.on(Set.of(row)).isEmpty()) {
        throw new UsageException(
            "Event "
                + row
                + " is no request that can be replayed. --dry-run lists those that can.");
      }
    }
    List<RecordedRequest> requests =
        only.isEmpty() ? script.requests() : script.on(Set.copyOf(only));
    if (requests.stream().allMatch(RecordedRequest::abandoned)) {
      throw new UsageException(
          file + ": there is no request to replay, beyond connecting or what was cancelled.");
    }
    return requests;
  }

  private Pace pace(Terminal terminal) throws UsageException {
    BufferedReader keys = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8));
    return switch (OptionValues.oneOf(pace, PACES, "--pace").orElseThrow()) {
      case "recorded" -> Pace.asRecorded();
      case "step" ->
          next -> {
            terminal.tell("Enter sends " + next.label() + " " + next.arguments(120) + "; q stops.");
            if (keys.lines().findFirst().orElse("q").strip().equalsIgnoreCase("q")) {
              throw new InterruptedException();
            }
          };
      default -> Pace.AT_ONCE;
    };
  }
}

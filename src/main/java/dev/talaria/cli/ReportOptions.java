package dev.talaria.cli;

import dev.talaria.config.CommandWords;
import dev.talaria.json.Json;
import dev.talaria.replay.Comparison;
import dev.talaria.replay.Outcome;
import dev.talaria.replay.OutcomeReports;
import dev.talaria.replay.RecordedRequest;
import dev.talaria.replay.Script;
import dev.talaria.replay.diff.Ignore;
import dev.talaria.replay.diff.PathPattern;
import dev.talaria.replay.diff.StoredIgnores;
import dev.talaria.store.FileProblem;
import dev.talaria.text.Units;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;

/** The options of the commands that compare answers, and their reports. */
final class ReportOptions {
  @Option(
      names = "--ignore",
      paramLabel = "PATH",
      description =
          "Ignore differences at or below a path, such as structuredContent.id. * is any key or index.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--no-stored-ignores",
      description = "Leave out the ignores that were chosen in the window.")
  private boolean withoutStored;

  @Mixin private JsonOption json;
  @Mixin private JUnitOption junit;

  private List<Ignore> ignores = List.of();
  private List<Ignore> stored = List.of();

  /** Reads the ignores, so that a bad one is refused before anything is sent. */
  void prepare(Terminal terminal, List<Path> inputs) throws UsageException, FileProblem {
    junit.prepare(terminal, inputs);
    stored = withoutStored ? List.of() : new StoredIgnores(terminal.environment()).all();
    try {
      ignores =
          Stream.concat(
                  paths.stream().map(PathPattern::parse).map(Ignore::everywhere), stored.stream())
              .toList();
    } catch (IllegalArgumentException e) {
      throw new UsageException("--ignore: " + e.getMessage() + ".");
    }
  }

  /** Prints what a replay would send. */
  void list(Terminal terminal, Script script, List<RecordedRequest> requests) {
    ArrayNode items = Json.array();
    Columns columns = new Columns();
    for (RecordedRequest request : requests) {
      boolean readOnly = script.readOnly(request, List.of());
      items
          .addObject()
          .put("request", request.label())
          .put("event", request.seq())
          .put("readOnly", readOnly);
      columns.row(
          Integer.toString(request.seq()),
          request.label(),
          readOnly ? "read-only" : "may write",
          request.arguments(80));
    }
    if (json.wanted()) {
      terminal.print(OutcomeReports.json(new Outcome(List.of(), ignores)).set("planned", items));
    } else {
      columns.print(terminal::print);
    }
  }

  /** Prints how one request turned out, unless the output is JSON. */
  void print(Terminal terminal, Comparison comparison) {
    if (!json.wanted()) {
      Outcome outcome = new Outcome(List.of(comparison), ignores);
      terminal.print("%-10s%s".formatted(outcome.verdict(comparison), comparison.request()));
      outcome.details(comparison).forEach(line -> terminal.print("          " + line));
      terminal.flush();
    }
  }

  /** Ends the report, and returns the exit code. */
  int finish(Terminal terminal, String suite, List<Comparison> comparisons) throws FileProblem {
    Outcome outcome = new Outcome(comparisons, ignores);
    if (json.wanted()) {
      terminal.print(OutcomeReports.json(outcome));
    } else {
      terminal.print(outcome.summary());
    }
    for (Ignore ignore : stored) {
      if (outcome.hiddenBy(ignore) > 0) {
        terminal.tell(
            "A stored ignore hid "
                + Units.count(outcome.hiddenBy(ignore), "difference")
                + ": "
                + ignore
                + ". --no-stored-ignores shows all.");
      }
    }
    List<String> suggested =
        outcome.suggestions().stream()
            .limit(20)
            .flatMap(path -> Stream.of("--ignore", path.toString()))
            .toList();
    if (!suggested.isEmpty()) {
      terminal.tell(
          "To ignore what looks like timestamps and UUIDs, add " + CommandWords.join(suggested));
    }
    junit.write(terminal, () -> OutcomeReports.junit(outcome, suite));
    if (outcome.count(Comparison.State.NO_ANSWER) > 0) {
      return Exit.NO_ANSWER;
    }
    if (outcome.count(Comparison.State.SKIPPED) > 0
        && outcome.count(Comparison.State.COMPARED) == 0) {
      return Exit.USAGE;
    }
    return outcome.differences() > 0 ? Exit.FAILED : Exit.OK;
  }
}

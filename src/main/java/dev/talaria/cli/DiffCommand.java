package dev.talaria.cli;

import dev.talaria.recording.Recording;
import dev.talaria.replay.Comparison;
import dev.talaria.replay.RecordingDiff;
import dev.talaria.replay.Script;
import dev.talaria.store.FileProblem;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code talaria diff}. */
@Command(name = "diff", description = "Compare the answers in two recordings.")
final class DiffCommand implements Action {
  @Parameters(index = "0", paramLabel = "BEFORE", description = "The earlier recording.")
  private Path before = Path.of("");

  @Parameters(index = "1", paramLabel = "AFTER", description = "The later recording.")
  private Path after = Path.of("");

  @Mixin private ReportOptions report;

  @Override
  public int run(Terminal terminal) throws UsageException, FileProblem {
    report.prepare(terminal, List.of(terminal.path(before), terminal.path(after)));
    try (Recording first = Recording.open(terminal.path(before));
        Recording second = Recording.open(terminal.path(after))) {
      List<Script> scripts = List.of(Script.of(first), Script.of(second));
      scripts.forEach(script -> script.gaps().forEach(terminal::tell));
      List<Comparison> comparisons = RecordingDiff.between(scripts.getFirst(), scripts.getLast());
      comparisons.forEach(each -> report.print(terminal, each));
      return report.finish(
          terminal, "diff " + before.getFileName() + " " + after.getFileName(), comparisons);
    }
  }
}

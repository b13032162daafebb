package dev.talaria.cli;

import dev.talaria.replay.report.JUnitReport;
import dev.talaria.store.FileProblem;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --junit}. */
final class JUnitOption {
  @Option(names = "--junit", paramLabel = "FILE", description = "Also write a JUnit XML report.")
  private @Nullable Path file;

  /** Refuses to write the report over one of the command's own inputs. */
  void spare(Terminal terminal, Path... inputs) throws UsageException {
    for (Path input : inputs) {
      Overwrites.refuse("--junit", Optional.ofNullable(file).map(terminal::path), input);
    }
  }

  void write(Terminal terminal, Supplier<JUnitReport> report) throws FileProblem {
    if (file != null) {
      report.get().write(terminal.path(file));
    }
  }
}

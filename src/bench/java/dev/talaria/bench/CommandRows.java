package dev.talaria.bench;

import dev.talaria.config.CommandWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The command line beside the official Inspector's, each from its start to its exit. */
record CommandRows(Installation installed, Path inspector, Sandbox sandbox, Scoreboard report) {
  private static final int RUNS = 9;

  void tools() throws IOException, InterruptedException {
    compare(
        "talaria tools",
        sandbox.process(installed.talaria(), "tools", server(), "--json"),
        sandbox.process(inspectorOnServer(), "--method", "tools/list"),
        "flood_stderr");
  }

  void call() throws IOException, InterruptedException {
    compare(
        "talaria call, a 10 MB result",
        sandbox.process(installed.talaria(), "call", server(), "big", "megabytes=10", "--json"),
        sandbox.process(
            inspectorOnServer(),
            "--method",
            "tools/call",
            "--tool-name",
            "big",
            "--tool-arg",
            "megabytes=10"),
        "0123456789".repeat(1_000_000));
  }

  private String server() {
    return CommandWords.join(sandbox.server());
  }

  private List<String> inspectorOnServer() {
    return Stream.concat(
            Stream.of("node", inspector.toString(), "--cli"), sandbox.server().stream())
        .toList();
  }

  /** The two take turns, after a run each that fills the disk cache and is not counted. */
  private void compare(
      String work, ProcessBuilder talaria, ProcessBuilder baseline, String expected)
      throws IOException, InterruptedException {
    Samples ours = new Samples();
    Samples theirs = new Samples();
    for (int run = 0; run <= RUNS; run++) {
      time(talaria, expected, run == 0 ? new Samples() : ours);
      time(baseline, expected, run == 0 ? new Samples() : theirs);
    }
    sandbox.deleteRecordings();
    report.compare(work, ours, theirs, "ms", 0.5);
  }

  private void time(ProcessBuilder command, String expected, Samples into)
      throws IOException, InterruptedException {
    Path output = sandbox.file("stdout.txt");
    Files.deleteIfExists(output);
    long start = System.nanoTime();
    sandbox.await(command.redirectOutput(output.toFile()).start());
    into.addSince(start);
    if (!Files.readString(output).contains(expected)) {
      throw new IOException("The output is incomplete: " + command.command());
    }
  }
}

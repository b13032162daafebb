package dev.talaria.bench;

import dev.talaria.bench.ui.EmptyWindow;
import dev.talaria.transport.ProcessTree;
import java.io.IOException;

/** From the start of a process until its window is fully drawn, as seen on the screen. */
record LaunchRow(Installation installed, Sandbox sandbox, Display display, Scoreboard report) {
  private static final int RUNS = 5;

  private record Figures(Samples time, Samples memory) {
    Figures() {
      this(new Samples(), new Samples());
    }
  }

  void measure() throws IOException, InterruptedException {
    Figures talaria = new Figures();
    Figures empty = new Figures();
    for (int run = 0; run <= RUNS; run++) {
      launch(sandbox.process(installed.talaria()), run == 0 ? new Figures() : talaria);
      launch(installed.window(sandbox, EmptyWindow.class), run == 0 ? new Figures() : empty);
    }
    report.compare("Launch: time", talaria.time, empty.time, "ms", 1.5);
    report.compare("Launch: resident memory", talaria.memory, empty.memory, "MB", 1.5);
  }

  private void launch(ProcessBuilder command, Figures into)
      throws IOException, InterruptedException {
    do {
      Thread.sleep(100);
    } while (display.changed());
    long start = System.nanoTime();
    Process window = command.start();
    try {
      into.time.add((display.awaitLastChange() - start) / 1e6);
      into.memory.add(
          ProcessTree.of(window.toHandle()).stream()
                  .mapToLong(process -> process.memory().orElseThrow())
                  .sum()
              / 1e6);
    } finally {
      window.destroy();
      window.waitFor();
    }
  }
}

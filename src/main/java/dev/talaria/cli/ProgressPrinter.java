package dev.talaria.cli;

import dev.talaria.session.Progress;
import java.util.function.Consumer;

/** Prints a call's progress on stderr, a few lines a second at most. */
final class ProgressPrinter implements Consumer<Progress> {
  private static final long GAP_NANOS = 100_000_000;

  private final Terminal terminal;
  private long lastNanos = System.nanoTime() - GAP_NANOS;

  ProgressPrinter(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void accept(Progress progress) {
    if (System.nanoTime() - lastNanos >= GAP_NANOS || progress.fraction().orElse(0) == 1) {
      lastNanos = System.nanoTime();

      String count = progress.amount().isEmpty() ? "" : " " + progress.amount();
      terminal.tell(
          "progress" + count + (progress.message().isEmpty() ? "" : ": " + progress.message()));
    }
  }
}

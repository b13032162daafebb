package dev.talaria.bench;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints each comparison as it is made, and at the end how the window bore the work. */
final class Scoreboard {
  private static final String COMPARISON = "%-44s %11s %11s %7s %7s  %s%n";
  private static final String WINDOW = "%-44s %11s %11s %12s  %s%n";
  private static final double LONGEST_STALL = 100;

  private final PrintStream out;
  private final List<String> windows = new ArrayList<>();

  Scoreboard(PrintStream out) {
    this.out = out;
  }

  void begin() {
    out.printf(
        "%d processors, load average %.1f at the start%n%n",
        Runtime.getRuntime().availableProcessors(),
        java.lang.management.ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    out.printf(COMPARISON, "Medians", "Talaria", "Baseline", "Ratio", "Target", "");
  }

  /** Prints two medians and their ratio, which should be at most {@code target}. */
  void compare(String work, Samples talaria, Samples baseline, String unit, double target) {
    double ratio = talaria.median() / baseline.median();
    out.printf(
        COMPARISON,
        work,
        figure(talaria.median(), unit),
        figure(baseline.median(), unit),
        String.format(Locale.ROOT, "%.2f", ratio),
        "<= " + target,
        verdict(ratio <= target));
  }

  /** Notes each run's longest stall, and the milliseconds of CPU in a second of rest after it. */
  void window(String work, Samples stalls, Samples rest) {
    windows.add(
        WINDOW.formatted(
            work,
            figure(stalls.median(), "ms"),
            figure(stalls.greatest(), "ms"),
            figure(rest.median(), "ms/s"),
            verdict(stalls.median() < LONGEST_STALL)));
  }

  void end() {
    if (!windows.isEmpty()) {
      out.println();
      out.printf(
          WINDOW,
          "Longest stall of the FX thread (< 100 ms)",
          "Median",
          "Worst",
          "CPU at rest",
          "");
      windows.forEach(out::print);
    }
  }

  private static String figure(double value, String unit) {
    return String.format(Locale.ROOT, value < 10 ? "%.1f %s" : "%,.0f %s", value, unit);
  }

  private static String verdict(boolean holds) {
    return holds ? "holds" : "MISSED";
  }
}

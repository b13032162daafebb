package dev.talaria.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The values that one figure took over several runs. */
final class Samples {
  private final List<Double> values = new ArrayList<>();

  void add(double value) {
    values.add(value);
  }

  /** Adds the milliseconds that have passed since a reading of {@link System#nanoTime}. */
  void addSince(long startNanos) {
    add((System.nanoTime() - startNanos) / 1e6);
  }

  double median() {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  double greatest() {
    return Collections.max(values);
  }
}

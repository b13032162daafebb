package dev.talaria.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Lines up rows of short texts. */
final class Columns {
  private static final int WIDEST = 48;

  private final List<List<String>> rows = new ArrayList<>();

  Columns row(String... cells) {
    rows.add(Stream.of(cells).map(cell -> cell.replace('\n', ' ')).toList());
    return this;
  }

  void print(Consumer<String> out) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], Math.min(row.get(i).length(), WIDEST));
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        line.append(row.get(i))
            .repeat(' ', widths[i] == 0 ? 0 : Math.max(widths[i] - row.get(i).length(), 0) + 2);
      }
      out.accept(line.toString().stripTrailing());
    }
  }
}

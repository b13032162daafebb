package dev.talaria.config.edit;

import dev.talaria.config.syntax.Source;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The lines in which two texts differ. */
public final class LineDiff {
  private static final int CONTEXT = 3;
  private static final long LARGEST_TABLE = 4_000_000;

  /**
   * A line of a diff.
   *
   * @param mark {@code +}, {@code -}, a space for a line that stays, or {@code @} for a gap
   * @param number the line's number in the old text, or in the new one for an added line
   */
  public record Line(char mark, int number, String text) {
    public boolean changed() {
      return mark == '+' || mark == '-';
    }
  }

  private LineDiff() {}

  /**
   * The lines from a little before the first difference to a little after the last.
   *
   * @param start the offset of the first line, which is the same in both texts
   * @param lines those of both texts in order, each with its line end
   */
  record Stretch(int start, List<Line> lines) {}

  /** What the texts share at either end is never split into lines. */
  static Stretch around(String before, String after) {
    int shorter = Math.min(before.length(), after.length());
    int head = 0;
    while (head < shorter && before.charAt(head) == after.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && before.charAt(before.length() - 1 - tail) == after.charAt(after.length() - 1 - tail)) {
      tail++;
    }
    int start = linesAway(before, head, -1);
    int rest = before.length() - linesAway(before, before.length() - tail, 1);
    int first =
        (int) IntStream.rangeClosed(0, start).filter(at -> Source.startsLine(before, at)).count();
    return new Stretch(
        start,
        compare(
            lines(before.substring(start, before.length() - rest)),
            lines(after.substring(start, after.length() - rest)),
            first));
  }

  /** The start of a line that is beyond the context, backwards or forwards from an offset. */
  private static int linesAway(String text, int offset, int direction) {
    int at = offset;
    for (int lines = 0; lines <= CONTEXT + 1 && at != (direction < 0 ? 0 : text.length()); ) {
      at += direction;
      lines += Source.startsLine(text, at) ? 1 : 0;
    }
    return at;
  }

  private static List<Line> compare(List<String> a, List<String> b, int first) {
    int head = 0;
    while (head < a.size() && head < b.size() && a.get(head).equals(b.get(head))) {
      head++;
    }
    int tail = 0;
    while (head + tail < Math.min(a.size(), b.size())
        && a.get(a.size() - 1 - tail).equals(b.get(b.size() - 1 - tail))) {
      tail++;
    }
    List<Line> diff = new ArrayList<>();
    IntStream.range(0, head).forEach(i -> diff.add(new Line(' ', first + i, a.get(i))));
    diff.addAll(
        middle(a.subList(head, a.size() - tail), b.subList(head, b.size() - tail), first + head));
    IntStream.range(a.size() - tail, a.size())
        .forEach(i -> diff.add(new Line(' ', first + i, a.get(i))));
    return diff;
  }

  /** The changed lines with a few around them, without line ends. */
  static List<Line> inContext(String before, String after) {
    List<Line> all = around(before, after).lines();
    BitSet shown = new BitSet();
    IntStream.range(0, all.size())
        .filter(i -> all.get(i).changed())
        .forEach(i -> shown.set(Math.max(0, i - CONTEXT), Math.min(all.size(), i + CONTEXT + 1)));
    List<Line> lines = new ArrayList<>();
    shown.stream()
        .forEach(i -> {
          if (!lines.isEmpty() && !shown.get(i - 1)) {
            lines.add(new Line('@', 0, ""));
          }
          lines.add(new Line(all.get(i).mark, all.get(i).number, all.get(i).text.stripTrailing()));
        });
    return lines;
  }

  /** Keeps the longest common run of lines, or none if there are too many to compare. */
  private static List<Line> middle(List<String> a, List<String> b, int first) {
    boolean compared = (a.size() + 1L) * (b.size() + 1L) <= LARGEST_TABLE;
    int[][] common = compared ? commonLengths(a, b) : new int[0][0];
    List<Line> lines = new ArrayList<>();
    int i = 0;
    int j = 0;
    while (i < a.size() || j < b.size()) {
      if (i < a.size() && j < b.size() && a.get(i).equals(b.get(j))) {
        lines.add(new Line(' ', first + i, a.get(i++)));
        j++;
      } else if (j == b.size()
          || (i < a.size() && (!compared || common[i + 1][j] >= common[i][j + 1]))) {
        lines.add(new Line('-', first + i, a.get(i++)));
      } else {
        lines.add(new Line('+', first + j, b.get(j++)));
      }
    }
    return lines;
  }

  private static int[][] commonLengths(List<String> a, List<String> b) {
    int[][] common = new int[a.size() + 1][b.size() + 1];
    for (int i = a.size() - 1; i >= 0; i--) {
      for (int j = b.size() - 1; j >= 0; j--) {
        common[i][j] =
            a.get(i).equals(b.get(j))
                ? common[i + 1][j + 1] + 1
                : Math.max(common[i + 1][j], common[i][j + 1]);
      }
    }
    return common;
  }

  private static List<String> lines(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)|(?<=\r)(?!\n)", 0));
  }
}

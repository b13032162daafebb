package dev.talaria.replay.diff;

import dev.talaria.json.Json;
import dev.talaria.text.Alignment;
import dev.talaria.text.Units;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Lays two values out in facing lines, short and few enough to be shown whatever their size. */
public final class SideBySide {
  private static final int CONTEXT = 2;
  private static final int MOST_ROWS = 2000;
  private static final int MOST_LINES = 300_000;
  private static final int LONGEST_LINE = 400;
  private static final int LEAD_IN = 40;

  /** What a row shows. A note stands for lines that are left out, and has its words on the left. */
  public enum Kind {
    SAME,
    CHANGED,
    REMOVED,
    ADDED,
    NOTE
  }

  /** One line of each side. A side that has no line there is empty. */
  public record Row(Kind kind, String left, String right) {
    /** How many characters both sides start with. */
    public int sharedStart() {
      return SideBySide.sharedStart(left, right);
    }

    /** How many characters, after the shared start, both sides end with. */
    public int sharedEnd() {
      int most = Math.min(left.length(), right.length()) - sharedStart();
      int count = 0;
      while (count < most
          && left.charAt(left.length() - count - 1) == right.charAt(right.length() - count - 1)) {
        count++;
      }
      return count > 0 && Character.isLowSurrogate(left.charAt(left.length() - count))
          ? count - 1
          : count;
    }
  }

  private SideBySide() {}

  static List<Row> of(JsonNode before, JsonNode after) {
    boolean asText = before.isString() && after.isString() && (hasLines(before) || hasLines(after));
    String first = asText ? before.stringValue() : spelled(before);
    String second = asText ? after.stringValue() : spelled(after);
    int skipped = farStart(first, second);
    List<String> left = before.isMissingNode() ? List.of() : lines(first, skipped);
    List<String> right = after.isMissingNode() ? List.of() : lines(second, skipped);
    List<Row> rows = new ArrayList<>();
    if (skipped > 0) {
      long count = first.chars().limit(skipped).filter(c -> c == '\n').count();
      rows.add(note(Units.count(count, "equal line")));
    }
    List<Row> equal = new ArrayList<>();
    for (Alignment.Pair pair : Alignment.of(left, right)) {
      Row row = row(left, right, pair);
      if (row.kind() == Kind.SAME) {
        equal.add(row);
      } else if (rows.size() >= MOST_ROWS) {
        rows.add(note("more lines differ"));
        return rows;
      } else {
        fold(equal, rows.isEmpty() ? 0 : CONTEXT, CONTEXT, rows);
        rows.add(row);
      }
    }
    fold(equal, CONTEXT, 0, rows);
    return rows;
  }

  /** Where to start reading so that a long equal beginning costs no memory: a line's start. */
  private static int farStart(String first, String second) {
    return first.lastIndexOf('\n', sharedStart(first, second) - MOST_LINES) + 1;
  }

  private static boolean hasLines(JsonNode text) {
    return text.stringValue().indexOf('\n') >= 0;
  }

  private static String spelled(JsonNode value) {
    return value.isMissingNode() ? "" : Json.pretty(value);
  }

  private static List<String> lines(String text, int from) {
    return List.of(text.substring(from).split("\n", MOST_LINES));
  }

  private static Row row(List<String> lefts, List<String> rights, Alignment.Pair pair) {
    if (pair.left() < 0) {
      return new Row(Kind.ADDED, "", excerpt(rights.get(pair.right()), 0));
    }
    String left = lefts.get(pair.left());
    if (pair.right() < 0) {
      return new Row(Kind.REMOVED, excerpt(left, 0), "");
    }
    String right = rights.get(pair.right());
    if (left.equals(right)) {
      String shown = excerpt(left, 0);
      return new Row(Kind.SAME, shown, shown);
    }
    int shared = sharedStart(left, right);
    int from = shared > 2 * LEAD_IN ? shared - LEAD_IN : 0;
    return new Row(Kind.CHANGED, excerpt(left, from), excerpt(right, from));
  }

  private static int sharedStart(String left, String right) {
    int most = Math.min(left.length(), right.length());
    int count = 0;
    while (count < most && left.charAt(count) == right.charAt(count)) {
      count++;
    }
    return count > 0 && Character.isHighSurrogate(left.charAt(count - 1)) ? count - 1 : count;
  }

  /** A part of a line, with its line-end characters made visible. */
  private static String excerpt(String line, int from) {
    int start = from > 0 && Character.isLowSurrogate(line.charAt(from)) ? from - 1 : from;
    String part = line.substring(start, Math.min(line.length(), start + LONGEST_LINE + 1));
    return (start > 0 ? "…" : "")
        + Units.shorten(part, LONGEST_LINE).replace("\r", "\\r").replace("\n", "\\n");
  }

  /** Moves equal rows into the outcome, keeping some at each end. */
  private static void fold(List<Row> equal, int head, int tail, List<Row> rows) {
    if (equal.size() <= head + tail + 1) {
      rows.addAll(equal);
    } else {
      rows.addAll(equal.subList(0, head));
      rows.add(note(Units.count(equal.size() - head - tail, "equal line")));
      rows.addAll(equal.subList(equal.size() - tail, equal.size()));
    }
    equal.clear();
  }

  private static Row note(String words) {
    return new Row(Kind.NOTE, "… " + words, "");
  }
}

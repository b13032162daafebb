package dev.talaria.replay;

import dev.talaria.replay.diff.Difference;
import dev.talaria.replay.diff.Ignore;
import dev.talaria.replay.diff.PathPattern;
import dev.talaria.replay.diff.SideBySide;
import dev.talaria.replay.diff.ToolChange;
import dev.talaria.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The comparisons of one replay or of two recordings, with the ignores that apply to them. */
public record Outcome(List<Comparison> comparisons, List<Ignore> ignores) {
  private static final int MOST_DIFFERENCES = 50;
  private static final int MOST_LINES = 40;

  public long count(Comparison.State state) {
    return comparisons.stream().filter(each -> each.state() == state).count();
  }

  public long differences() {
    return comparisons.stream().mapToLong(each -> each.counted(ignores).size()).sum();
  }

  /** How many differences an ignore hides. */
  public long hiddenBy(Ignore ignore) {
    return comparisons.stream().mapToLong(each -> each.ignored(List.of(ignore)).size()).sum();
  }

  /** Such as {@code 3 requests, 2 differences, 1 ignored}. */
  public String summary() {
    long ignored = comparisons.stream().mapToLong(each -> each.ignored(ignores).size()).sum();
    long unanswered = count(Comparison.State.NO_ANSWER);
    long skipped = count(Comparison.State.SKIPPED);
    return Units.count(comparisons.size() - skipped, "request")
        + (differences() == 0
            ? ", no differences"
            : ", " + Units.count(differences(), "difference"))
        + (ignored > 0 ? ", " + ignored + " ignored" : "")
        + (unanswered > 0 ? ", " + unanswered + " with no answer" : "")
        + (skipped > 0 ? ", " + skipped + " not sent" : "");
  }

  /** One request's outcome in a word or two. */
  public String verdict(Comparison comparison) {
    return switch (comparison.state()) {
      case SKIPPED -> "not sent";
      case NO_ANSWER -> "no answer";
      case COMPARED -> comparison.counted(ignores).isEmpty() ? "same" : "differs";
    };
  }

  /** Whether a request got no answer, or one that differs. */
  public boolean needsALook(Comparison comparison) {
    return comparison.state() == Comparison.State.NO_ANSWER
        || !comparison.counted(ignores).isEmpty();
  }

  /** The changes to tools, unless every difference that shows them is ignored. */
  public List<ToolChange> toolChanges(Comparison comparison) {
    Set<String> named =
        comparison.counted(ignores).stream()
            .map(each -> each.path().steps())
            .filter(steps -> steps.size() > 1)
            .map(steps -> steps.get(1).name())
            .collect(Collectors.toSet());
    return comparison.toolChanges().stream()
        .filter(change -> named.contains(change.tool()))
        .toList();
  }

  /** What there is to say about one request, in lines of plain text. */
  public List<String> details(Comparison comparison) {
    List<String> lines = new ArrayList<>(comparison.note().lines().toList());
    List<ToolChange> changes = toolChanges(comparison);
    changes.stream()
        .limit(MOST_DIFFERENCES)
        .forEach(change ->
            lines.add(change.label() + ": " + change.tool() + ": " + change.description()));
    if (changes.size() > MOST_DIFFERENCES) {
      lines.add("… " + Units.count(changes.size() - MOST_DIFFERENCES, "more change") + " to tools");
    }
    List<Difference> counted = comparison.counted(ignores);
    for (Difference difference : counted.subList(0, Math.min(counted.size(), MOST_DIFFERENCES))) {
      String path =
          difference.path().steps().isEmpty() ? "the whole result" : difference.path().toString();
      lines.add(
          path + difference.suggestion().map(kind -> "  (looks like " + kind + ")").orElse(""));
      List<String> values = unified(difference.rows());
      values.stream().limit(MOST_LINES).forEach(line -> lines.add("  " + line));
      if (values.size() > MOST_LINES) {
        lines.add("  … more lines differ");
      }
    }
    if (counted.size() > MOST_DIFFERENCES) {
      lines.add("… " + Units.count(counted.size() - MOST_DIFFERENCES, "more difference"));
    }
    return lines;
  }

  private static List<String> unified(List<SideBySide.Row> rows) {
    return rows.stream()
        .flatMap(row ->
            switch (row.kind()) {
              case SAME, NOTE -> Stream.of("  " + row.left());
              case REMOVED -> Stream.of("- " + row.left());
              case ADDED -> Stream.of("+ " + row.right());
              case CHANGED -> Stream.of("- " + row.left(), "+ " + row.right());
            })
        .toList();
  }

  /** The paths whose differences look like timestamps or UUIDs. */
  public List<PathPattern> suggestions() {
    return comparisons.stream()
        .flatMap(each -> each.counted(ignores).stream())
        .filter(difference ->
            !difference.path().steps().isEmpty() && difference.suggestion().isPresent())
        .map(difference -> Ignore.of("", difference).path())
        .distinct()
        .toList();
  }
}

package dev.talaria.replay;

import dev.talaria.replay.diff.Difference;
import dev.talaria.replay.diff.Ignore;
import dev.talaria.replay.diff.ToolChange;
import java.time.Duration;
import java.util.List;

/**
 * How one request turned out, before and now.
 *
 * @param request such as {@code tools/call add}
 * @param seq its row in the recording
 * @param note why it was skipped or got no answer, or else what a reader should know
 * @param differences all of them; {@link #counted} applies the ignores
 */
public record Comparison(
    String request,
    int seq,
    State state,
    String note,
    Duration time,
    List<Difference> differences,
    List<ToolChange> toolChanges) {

  /** Whether there was anything to compare. */
  public enum State {
    COMPARED,
    NO_ANSWER,
    SKIPPED
  }

  static Comparison without(RecordedRequest request, State state, String why, Duration time) {
    return new Comparison(request.label(), request.seq(), state, why, time, List.of(), List.of());
  }

  /** The differences that no ignore hides. */
  public List<Difference> counted(List<Ignore> ignores) {
    return differences.stream().filter(each -> !hidden(each, ignores)).toList();
  }

  public List<Difference> ignored(List<Ignore> ignores) {
    return differences.stream().filter(each -> hidden(each, ignores)).toList();
  }

  private boolean hidden(Difference difference, List<Ignore> ignores) {
    return ignores.stream().anyMatch(ignore -> ignore.hides(request, difference));
  }
}

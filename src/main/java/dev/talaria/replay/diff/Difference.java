package dev.talaria.replay.diff;

import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** One place where two values differ. The side that has nothing there is a missing node. */
public record Difference(DiffPath path, JsonNode before, JsonNode after) {
  /** {@code added}, {@code removed} or {@code changed}. */
  public String change() {
    if (before.isMissingNode()) {
      return "added";
    }
    return after.isMissingNode() ? "removed" : "changed";
  }

  /** Why this may be worth ignoring, such as {@code a timestamp}. It is only ever a suggestion. */
  public Optional<String> suggestion() {
    return Volatility.of(before, after);
  }

  /** Both values in lines that face each other, with long equal stretches folded. */
  public List<SideBySide.Row> rows() {
    return SideBySide.of(before, after);
  }
}

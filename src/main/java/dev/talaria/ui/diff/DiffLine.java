package dev.talaria.ui.diff;

import dev.talaria.replay.diff.Difference;
import dev.talaria.replay.diff.SideBySide;
import dev.talaria.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One line of a {@link DiffView}. */
sealed interface DiffLine {
  int MOST = 20_000;

  /** Opens a difference. */
  record Heading(Difference difference, Optional<String> suggestion, boolean ignored)
      implements DiffLine {}

  record Facing(SideBySide.Row row) implements DiffLine {}

  /** Lays differences out, the ignored ones last and closed. It may take long. */
  static List<DiffLine> of(List<Difference> counted, List<Difference> ignored) {
    List<DiffLine> lines = new ArrayList<>();
    int shown = 0;
    while (shown < counted.size() && lines.size() < MOST) {
      Difference difference = counted.get(shown++);
      lines.add(new Heading(difference, difference.suggestion(), false));
      difference.rows().forEach(row -> lines.add(new Facing(row)));
    }
    if (shown < counted.size()) {
      String more = "… " + Units.count(counted.size() - shown, "more difference");
      lines.add(new Facing(new SideBySide.Row(SideBySide.Kind.NOTE, more, "")));
    }
    ignored.stream()
        .limit(MOST)
        .forEach(each -> lines.add(new Heading(each, Optional.empty(), true)));
    return lines;
  }
}

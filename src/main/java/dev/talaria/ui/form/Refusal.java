package dev.talaria.ui.form;

import dev.talaria.form.Filled;
import dev.talaria.form.Problem;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Tone;
import dev.talaria.ui.viewer.Glyphs;
import java.util.List;

/** Says in a line why a form's content cannot be used. */
public final class Refusal {
  private Refusal() {}

  public static void notSent(Filled filled, Notice notice) {
    notice.show("Not sent. " + summary(filled.problems()), Tone.DANGER);
  }

  /** The first of at least one problem, and how many follow. */
  public static String summary(List<Problem> problems) {
    String more = problems.size() > 1 ? " (and " + (problems.size() - 1) + " more)" : "";
    return Glyphs.line(problems.getFirst().toString(), 160) + more;
  }
}

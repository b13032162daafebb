package dev.talaria.ui.form;

import dev.talaria.form.FieldPath;
import java.util.List;

/** Proposes values for a text field while someone types in it. */
@FunctionalInterface
public interface Suggester {
  /** Runs off the FX thread and may block. A failure only means that nothing is proposed. */
  List<String> suggest(FieldPath field, String typed) throws Exception;
}

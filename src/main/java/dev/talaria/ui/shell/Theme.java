package dev.talaria.ui.shell;

import dev.talaria.ui.base.Look;
import dev.talaria.ui.model.Workspace;
import java.util.Arrays;
import java.util.Locale;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.WeakChangeListener;

/** Light or dark: as the system is, unless the user has chosen. */
final class Theme {
  private static final String KEY = "theme";

  /** What the user can choose. */
  enum Choice {
    SYSTEM,
    LIGHT,
    DARK;

    String label() {
      return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
  }

  private final Workspace workspace;
  private final ChangeListener<ColorScheme> systemChanged = (_, _, _) -> apply();

  Theme(Workspace workspace) {
    this.workspace = workspace;
    // The platform outlives a window, and must not keep it in memory.
    Platform.getPreferences()
        .colorSchemeProperty()
        .addListener(new WeakChangeListener<>(systemChanged));
    apply();
  }

  Choice choice() {
    String stored = workspace.preferences().text(KEY, "");
    return Arrays.stream(Choice.values())
        .filter(choice -> choice.name().equalsIgnoreCase(stored))
        .findFirst()
        .orElse(Choice.SYSTEM);
  }

  void choose(Choice choice) {
    workspace.preferences().set(KEY, choice.name().toLowerCase(Locale.ROOT));
    workspace.savePreferences();
    apply();
  }

  private void apply() {
    Look.use(
        choice() == Choice.SYSTEM
            ? Platform.getPreferences().getColorScheme() == ColorScheme.DARK
            : choice() == Choice.DARK);
  }
}

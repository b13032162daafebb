package dev.talaria.ui.base;

import dev.talaria.finding.Severity;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;

/** What a colour means. Its style class tints a badge, a label, an icon or a notice. */
public enum Tone {
  NEUTRAL,
  ACCENT,
  SUCCESS,
  WARNING,
  DANGER;

  private static final List<String> CLASSES = Arrays.stream(values()).map(Tone::style).toList();

  public static Tone of(Severity severity) {
    return switch (severity) {
      case ERROR -> DANGER;
      case WARNING -> WARNING;
      case INFO -> ACCENT;
    };
  }

  /** Gives a node this tone in place of any other. */
  public <N extends Node> N paint(N node) {
    if (!node.getStyleClass().contains(style())) {
      node.getStyleClass().removeAll(CLASSES);
      node.getStyleClass().add(style());
    }
    return node;
  }

  private String style() {
    return "tone-" + name().toLowerCase(Locale.ROOT);
  }
}

package dev.talaria.ui.palette;

import dev.talaria.ui.base.Desktop;
import dev.talaria.ui.base.Look;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Lets the keyboard copy the texts at which Tab does not stop. */
public final class TextsOnView {
  private TextsOnView() {}

  /** Lists them in a palette, passages before labels. Choosing one copies it. */
  public static void offer(Node inWindow) {
    List<PaletteItem> texts =
        Look.onView(inWindow)
            .sorted(Comparator.comparing(node -> node instanceof Label))
            .map(TextsOnView::textOf)
            .filter(text -> !text.isBlank())
            .distinct()
            .map(text -> new PaletteItem("", text, "", () -> Desktop.copy(inWindow, text)))
            .toList();
    new Palette(texts.stream(), "Type a part of the text to copy", "No text on view matches.")
        .show(inWindow);
  }

  private static String textOf(Node node) {
    return switch (node) {
      case Label label -> Objects.requireNonNullElse(label.getText(), "");
      case TextFlow flow ->
          flow.getChildren().stream()
              .map(piece -> piece instanceof Text text ? text.getText() : "")
              .collect(Collectors.joining());
      default -> "";
    };
  }
}

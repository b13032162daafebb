package dev.talaria.ui.overview;

import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.SelectableText;
import dev.talaria.ui.viewer.Glyphs;
import dev.talaria.ui.viewer.Syntax;
import dev.talaria.ui.viewer.TextView;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/**
 * Text that may be long, such as a command with a class path: its start, and the rest on request.
 */
final class Folded {
  private static final int START = 200;

  private Folded() {}

  static Node text(String whole) {
    SelectableText start = new SelectableText(Glyphs.line(whole, START), "mono");
    if (whole.length() <= START) {
      return start;
    }
    VBox box = new VBox(2, start);
    box.getChildren()
        .add(
            Nodes.link(
                "Show all",
                () -> {
                  TextView all = new TextView(whole, Syntax.PLAIN);
                  all.setMostRows(12);
                  box.getChildren().setAll(all);
                }));
    return box;
  }
}

package dev.talaria.ui.overview;

import dev.talaria.ui.base.Nodes;
import java.util.Locale;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** A titled part of the overview. It takes no room while it has no content. */
public class Section extends VBox {
  private final VBox content = new VBox(8);

  public Section(String title, Node... children) {
    getStyleClass().add("section");
    getChildren().addAll(Nodes.label(title.toUpperCase(Locale.ROOT), "section-title"), content);
    Nodes.showWhen(this, Bindings.isNotEmpty(content.getChildren()));
    content.getChildren().setAll(children);
  }

  public final void setContent(Node... children) {
    content.getChildren().setAll(children);
  }
}

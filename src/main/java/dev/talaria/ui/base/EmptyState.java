package dev.talaria.ui.base;

import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** What a pane shows when it has nothing to show: why, and what to do next. */
public final class EmptyState extends VBox {
  public EmptyState(String title, String next, Node... actions) {
    getStyleClass().add("empty-state");
    Label advice = Nodes.label(next, "muted");
    advice.setWrapText(true);
    getChildren().addAll(Nodes.label(title, "heading"), advice);
    if (actions.length > 0) {
      getChildren().add(Nodes.styled(new HBox(actions), "actions"));
    }
  }
}

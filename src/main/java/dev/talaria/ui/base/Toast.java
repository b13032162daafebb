package dev.talaria.ui.base;

import java.util.List;
import javafx.animation.PauseTransition;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;

/**
 * A short confirmation, such as "Copied", that goes away by itself. Errors use a {@link Notice}.
 */
public final class Toast {
  private Toast() {}

  public static void show(Node inWindow, String message) {
    if (inWindow.getScene() == null) {
      return;
    }
    Label toast = Nodes.label(message, "toast");
    toast.setMouseTransparent(true);
    StackPane.setAlignment(toast, Pos.BOTTOM_CENTER);
    StackPane.setMargin(toast, new Insets(40));
    List<Node> layers = Look.layers(inWindow).getChildren();
    layers.removeIf(layer -> layer.getStyleClass().contains("toast"));
    layers.add(toast);
    PauseTransition stay = new PauseTransition(javafx.util.Duration.seconds(2.5));
    stay.setOnFinished(_ -> layers.remove(toast));
    stay.play();
  }
}

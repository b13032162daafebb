package dev.talaria.ui.form;

import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Nodes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/**
 * A column of fields that shows a few more each frame. Styling a long form all at once would stall
 * the window.
 */
final class FieldRows extends VBox {
  private static final int PER_FRAME = 5;

  private final Deque<Node> waiting = new ArrayDeque<>();
  private final Runnable nextFrame = Fx.coalesced(this::showSome);

  FieldRows() {
    getStyleClass().add("members");
    Nodes.showWhen(this, Bindings.isNotEmpty(getChildren()));
  }

  void append(Node row) {
    if (getChildren().size() < PER_FRAME) {
      getChildren().add(row);
    } else {
      waiting.add(row);
      nextFrame.run();
    }
  }

  /** Shows every row now, and gives them for rearranging. */
  List<Node> all() {
    getChildren().addAll(waiting);
    waiting.clear();
    return getChildren();
  }

  private void showSome() {
    for (int i = 0; i < PER_FRAME && !waiting.isEmpty(); i++) {
      getChildren().add(waiting.remove());
    }
    if (!waiting.isEmpty()) {
      nextFrame.run();
    }
  }
}

package dev.talaria.ui.form;

import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ScrollPane;

/** Brings part of a form into view. */
final class Scrolling {
  private static final double MARGIN = 32;

  private Scrolling() {}

  /** Scrolls the nearest scroll pane as little as shows the top of a node. */
  static void reveal(Node node) {
    Node parent = node.getParent();
    while (parent != null && !(parent instanceof ScrollPane)) {
      parent = parent.getParent();
    }
    if (!(parent instanceof ScrollPane pane)) {
      return;
    }
    Parent top = pane.getScene() == null ? pane : pane.getScene().getRoot();
    top.applyCss();
    top.layout();
    Node content = pane.getContent();
    double height = pane.getViewportBounds().getHeight();
    double hidden = content.getLayoutBounds().getHeight() - height;
    if (hidden > 0) {
      Bounds bounds = content.sceneToLocal(node.localToScene(node.getLayoutBounds()));
      double start = Math.max(pane.getVvalue() * hidden, bounds.getMaxY() + MARGIN - height);
      pane.setVvalue(Math.clamp(Math.min(start, bounds.getMinY() - MARGIN) / hidden, 0, 1));
    }
  }
}

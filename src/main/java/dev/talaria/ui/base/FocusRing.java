package dev.talaria.ui.base;

import javafx.geometry.Bounds;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * Outlines a list, table or page that has the focus. Rows would paint over a border of its own, and
 * with no row selected nothing else shows where the keys go.
 */
final class FocusRing extends Region {
  FocusRing() {
    getStyleClass().add("focus-ring");
    setManaged(false);
    setMouseTransparent(true);
    setViewOrder(-1);
    setVisible(false);
  }

  /** Takes the place of a control that needs a ring, or hides. */
  void surround(@Nullable Node control) {
    boolean needed = control != null && needsRing(control);
    setVisible(needed);
    if (control != null && needed) {
      Bounds place = control.localToScene(control.getLayoutBounds());
      resizeRelocate(place.getMinX(), place.getMinY(), place.getWidth(), place.getHeight());
    }
  }

  private static boolean needsRing(Node control) {
    return control instanceof ListView<?> list
        ? list.getSelectionModel().isEmpty() || !list.getStyleClass().contains("nav-list")
        : CommonKeys.hasRows(control)
            || control instanceof ScrollPane
            || control.getAccessibleRole() == AccessibleRole.LIST_VIEW;
  }
}

package dev.talaria.ui.base;

import dev.talaria.store.Environment;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Cell;
import javafx.scene.control.ListView;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TreeView;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;

/** Keys that mean the same all over the window, whatever JavaFX's controls would make of them. */
final class CommonKeys {
  private static final KeyCombination MENU = KeyCombination.valueOf("Shift+F10");

  private CommonKeys() {}

  static void pressed(KeyEvent event) {
    if (!(event.getTarget() instanceof Node target)) {
      return;
    }
    if (event.getCode() == KeyCode.TAB && !event.isShortcutDown() && target instanceof TextArea) {
      event.consume();
      target.requestFocusTraversal(
          event.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
    } else if (event.getCode() == KeyCode.ESCAPE && hasRows(target)) {
      // These keep Esc to end the editing of a cell, and no cell here can be edited.
      event.consume();
      target.getParent().fireEvent(event.copyFor(target.getParent(), target.getParent()));
    } else if (MENU.match(event) && Environment.Os.CURRENT != Environment.Os.WINDOWS) {
      // Windows asks for the menu by itself.
      event.consume();
      openMenu(target);
    }
  }

  static boolean hasRows(Node node) {
    return node instanceof ListView || node instanceof TableView || node instanceof TreeView;
  }

  private static void openMenu(Node control) {
    Node anchor =
        control.lookupAll(".cell").stream()
            .filter(node -> node instanceof Cell<?> row && row.isSelected() && row.isVisible())
            .findFirst()
            .orElse(control);
    Point2D corner = new Point2D(16, Math.min(anchor.getLayoutBounds().getHeight(), 24));
    Point2D inScene = anchor.localToScene(corner);
    Point2D onScreen = anchor.localToScreen(corner);
    anchor.fireEvent(
        new ContextMenuEvent(
            ContextMenuEvent.CONTEXT_MENU_REQUESTED,
            inScene.getX(),
            inScene.getY(),
            onScreen.getX(),
            onScreen.getY(),
            true,
            null));
  }
}

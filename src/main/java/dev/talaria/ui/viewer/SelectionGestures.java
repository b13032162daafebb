package dev.talaria.ui.viewer;

import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** Selects and scrolls in a {@link Viewport} by mouse and keyboard. */
final class SelectionGestures {
  private final Viewport viewport;

  SelectionGestures(Viewport viewport) {
    this.viewport = viewport;
  }

  void pressed(MouseEvent event) {
    if (event.getButton() != MouseButton.PRIMARY || viewport.rows().size() == 0) {
      return;
    }
    Selection.Place place = viewport.placeAt(event.getX(), event.getY());
    viewport.select(
        switch (event.getClickCount()) {
          case 1 -> event.isShiftDown() ? extendedTo(place) : Selection.at(place);
          case 2 -> Selection.word(place, viewport.rows().peek(place.row()).text());
          default ->
              new Selection(
                  new Selection.Place(place.row(), 0), Selection.Place.endOf(place.row()));
        });
  }

  void dragged(MouseEvent event) {
    if (event.getButton() == MouseButton.PRIMARY) {
      extendAndShow(viewport.placeAt(event.getX(), event.getY()));
    }
  }

  void keyPressed(KeyEvent event) {
    int size = viewport.rows().size();
    switch (event.getCode()) {
      case UP -> moveRows(-1, event);
      case DOWN -> moveRows(1, event);
      case PAGE_UP -> moveRows(-viewport.rowsInView(), event);
      case PAGE_DOWN -> moveRows(viewport.rowsInView(), event);
      case HOME -> moveRows(-size, event);
      case END -> moveRows(size, event);
      case LEFT -> moveColumns(-1, event);
      case RIGHT -> moveColumns(1, event);
      default -> {
        return;
      }
    }
    event.consume();
  }

  private void moveRows(int count, KeyEvent event) {
    if (!event.isShiftDown()) {
      viewport.scrollRows(count);
      return;
    }
    Selection.Place caret = viewport.selection().caret();
    int row = Math.max(0, caret.row() + count);
    int last = Math.max(0, viewport.rows().size() - 1);
    extendAndShow(
        row > last ? Selection.Place.endOf(last) : new Selection.Place(row, caret.column()));
  }

  private void moveColumns(int count, KeyEvent event) {
    if (!event.isShiftDown() || viewport.rows().size() == 0) {
      viewport.scrollColumns(4 * count);
      return;
    }
    Selection.Place caret = viewport.selection().caret();
    int length = viewport.rows().peek(caret.row()).text().length();
    int column = Math.clamp((long) Math.min(caret.column(), length) + count, 0, length);
    extendAndShow(new Selection.Place(caret.row(), column));
  }

  private void extendAndShow(Selection.Place place) {
    viewport.select(extendedTo(place));
    viewport.bringIntoView(place.row());
  }

  private Selection extendedTo(Selection.Place place) {
    return new Selection(viewport.selection().anchor(), place);
  }
}

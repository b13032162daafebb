package dev.talaria.ui.traffic;

import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** The keys and clicks that select rows, as in any list that allows several. */
final class RowGestures {
  private final RowList<?> list;
  private final RowSelection selection;

  private RowGestures(RowList<?> list) {
    this.list = list;
    selection = list.selection();
  }

  static void install(RowList<?> list) {
    RowGestures gestures = new RowGestures(list);
    list.addEventHandler(MouseEvent.MOUSE_PRESSED, gestures::clicked);
    list.addEventHandler(KeyEvent.KEY_PRESSED, gestures::pressed);
  }

  private void clicked(MouseEvent event) {
    list.requestFocus();
    int row = list.rowAt(event.getY());
    boolean forMenu = event.getButton() != MouseButton.PRIMARY || event.isPopupTrigger();
    if (row < 0 || (forMenu && selection.contains(row))) {
      return;
    }
    if (event.isShiftDown()) {
      selection.extendTo(row);
    } else if (event.isShortcutDown()) {
      selection.toggle(row);
    } else {
      selection.only(row);
    }
  }

  private void pressed(KeyEvent event) {
    if (list.size() == 0 || event.isAltDown()) {
      return;
    }
    // With no row chosen yet, the keys start from what is in view.
    boolean begun = selection.lead() >= 0;
    int from = begun ? selection.lead() : startOf(event.getCode());
    int page = Math.max(1, list.rowsInView() - 1);
    switch (event.getCode()) {
      case UP, KP_UP -> move(event, begun ? from - 1 : from);
      case DOWN, KP_DOWN -> move(event, begun ? from + 1 : from);
      case PAGE_UP -> move(event, from - page);
      case PAGE_DOWN -> move(event, from + page);
      case HOME -> move(event, 0);
      case END -> move(event, list.size() - 1);
      case SPACE -> {
        event.consume();
        if (event.isControlDown()) {
          selection.toggle(from);
        } else {
          selection.only(from);
        }
      }
      case A -> {
        if (event.isShortcutDown() && !event.isShiftDown()) {
          event.consume();
          selection.all(list.size());
        }
      }
      default -> {}
    }
  }

  private int startOf(KeyCode key) {
    boolean upwards = key == KeyCode.UP || key == KeyCode.KP_UP || key == KeyCode.PAGE_UP;
    int row = list.rowAt(upwards ? list.getHeight() - 1 : 0);
    return row < 0 ? list.size() - 1 : row;
  }

  private void move(KeyEvent event, int towards) {
    int row = Math.clamp(towards, 0, list.size() - 1);
    if (event.isShiftDown()) {
      selection.extendTo(row);
    } else if (event.isShortcutDown() && event.getCode().isArrowKey()) {
      selection.moveTo(row);
    } else {
      selection.only(row);
    }
    list.bringIntoView(row);
    event.consume();
  }
}

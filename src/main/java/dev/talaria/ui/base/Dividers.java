package dev.talaria.ui.base;

import java.util.List;
import javafx.event.Event;
import javafx.event.EventType;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** Gives the keyboard the dividers of split panes, which JavaFX leaves to the mouse. */
public final class Dividers {
  private static final EventType<Event> NUDGED = new EventType<>("DIVIDER_NUDGED");
  private static final double STEP = 20;

  private @Nullable Node focusBefore;

  /** Runs an action when the user has moved a divider. Layout moves them too, which is not told. */
  public static void onMoved(SplitPane split, Runnable action) {
    for (EventType<?> type : List.of(MouseEvent.MOUSE_RELEASED, NUDGED)) {
      split.addEventFilter(
          type,
          event -> {
            if (event.getTarget() instanceof Node target
                && isDivider(target)
                && split.equals(target.getParent())) {
              action.run();
            }
          });
    }
  }

  /** Moves the focus to the first divider on view, or on to the next. */
  public void focusNext(Node inWindow) {
    List<Node> dividers = Look.onView(inWindow).filter(Dividers::isDivider).toList();
    if (dividers.isEmpty()) {
      return;
    }
    Node focused = inWindow.getScene().getFocusOwner();
    int at = dividers.indexOf(focused);
    if (at < 0) {
      focusBefore = focused;
      Toast.show(inWindow, "The arrows move this divider. F8 takes the next, and Enter ends.");
    }
    Node next = dividers.get((at + 1) % dividers.size());
    next.setAccessibleText("Divider");
    next.setOnKeyPressed(event -> keyPressed(next, event));
    next.requestFocus();
  }

  private static boolean isDivider(Node node) {
    return node.getStyleClass().contains("split-pane-divider");
  }

  private void keyPressed(Node divider, KeyEvent event) {
    if (event.isShortcutDown()) {
      return;
    }
    switch (event.getCode()) {
      case LEFT, UP -> nudge(divider, -STEP);
      case RIGHT, DOWN -> nudge(divider, STEP);
      case ENTER, ESCAPE, TAB -> {
        if (focusBefore != null) {
          focusBefore.requestFocus();
        }
      }
      default -> {
        return;
      }
    }
    event.consume();
  }

  private static void nudge(Node divider, double pixels) {
    SplitPane split = (SplitPane) divider.getParent();
    int index = split.getChildrenUnmodifiable().filtered(Dividers::isDivider).indexOf(divider);
    double length =
        split.getOrientation() == Orientation.HORIZONTAL ? split.getWidth() : split.getHeight();
    split.setDividerPosition(index, split.getDividerPositions()[index] + pixels / length);
    split.layout();
    divider.fireEvent(new Event(NUDGED));
  }
}

package dev.talaria.ui.base;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.TraversalDirection;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/**
 * What someone at the keyboard needs of the focus, and JavaFX does not give: it shows however it
 * moved, it stays nearby when its control goes away, and no text area holds on to it.
 */
final class Focus {
  /** JavaFX sets this only after Tab or an arrow key, not when a shortcut moves the focus. */
  private static final PseudoClass VISIBLE = PseudoClass.getPseudoClass("focus-visible");

  private final Scene scene;
  private boolean byKeyboard;

  /** The focused control and its ancestors, as they were when it got the focus. */
  private List<Node> trail = List.of();

  private List<Node> lost = List.of();

  private Focus(Scene scene) {
    this.scene = scene;
  }

  static void tend(Scene scene) {
    Focus focus = new Focus(scene);
    scene.addEventFilter(KeyEvent.KEY_PRESSED, focus::keyPressed);
    scene.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> focus.mousePressed());
    scene.focusOwnerProperty().subscribe(focus::moved);
    scene.addPostLayoutPulseListener(focus::recover);
  }

  /** The controls within a node at which Tab stops, in order. */
  static Stream<Node> stops(Node node) {
    if (!node.isVisible() || node.isDisabled()) {
      return Stream.empty();
    }
    List<Node> children =
        node instanceof Parent parent ? parent.getChildrenUnmodifiable() : List.of();
    return Stream.concat(
        Stream.of(node).filter(Node::isFocusTraversable), children.stream().flatMap(Focus::stops));
  }

  private void keyPressed(KeyEvent event) {
    byKeyboard |= !event.getCode().isModifierKey();
    if (event.getCode() == KeyCode.TAB
        && !event.isShortcutDown()
        && event.getTarget() instanceof TextArea area) {
      event.consume();
      area.requestFocusTraversal(
          event.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
    }
    // A shortcut may ask for the focus where it is already, which moves nothing.
    Fx.later(() -> mark(scene.getFocusOwner(), byKeyboard));
  }

  private void mousePressed() {
    byKeyboard = false;
    mark(scene.getFocusOwner(), false);
  }

  private void moved(@Nullable Node before, @Nullable Node now) {
    mark(before, false);
    mark(now, byKeyboard);
    if (byKeyboard && now == null && before != null && before.getScene() == null) {
      lost = trail;
    }
    trail = Stream.iterate(now, Objects::nonNull, Node::getParent).toList();
  }

  /** By now JavaFX has sent a focus that lost its control to the top of the window. */
  private void recover() {
    List<Node> around = lost;
    lost = List.of();
    around.stream()
        .filter(node -> scene.equals(node.getScene()))
        .flatMap(node -> stops(node).limit(1))
        .findFirst()
        .ifPresent(Node::requestFocus);
  }

  private static void mark(@Nullable Node node, boolean visible) {
    if (node != null) {
      node.pseudoClassStateChanged(VISIBLE, visible);
    }
  }
}

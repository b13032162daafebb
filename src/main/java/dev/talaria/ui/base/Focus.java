package dev.talaria.ui.base;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/**
 * What someone at the keyboard needs of the focus, and JavaFX does not give: it shows however it
 * moved, and it stays nearby when its control goes away.
 */
final class Focus {
  /** JavaFX sets this only after Tab or an arrow key, not when a shortcut moves the focus. */
  private static final PseudoClass VISIBLE = PseudoClass.getPseudoClass("focus-visible");

  private final Scene scene;
  private final FocusRing ring = new FocusRing();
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
    scene.addPostLayoutPulseListener(focus::placeRing);
    Look.layers(scene.getRoot()).getChildren().add(focus.ring);
  }

  /** The controls within a node at which Tab stops, in order. */
  static Stream<Node> stops(Node node) {
    return Look.visible(node).filter(each -> each.isFocusTraversable() && !each.isDisabled());
  }

  private void keyPressed(KeyEvent event) {
    byKeyboard |= !event.getCode().isModifierKey();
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
        .flatMap(node -> successor(around.getFirst(), node).stream())
        .findFirst()
        .ifPresent(Node::requestFocus);
  }

  /** A section that was built anew usually has a control with the same words. */
  private static Optional<Node> successor(Node gone, Node section) {
    return stops(section)
        .filter(stop -> !words(gone).isEmpty() && words(stop).equals(words(gone)))
        .findFirst()
        .or(() -> stops(section).findFirst());
  }

  private static String words(Node node) {
    return node instanceof Labeled it ? Objects.requireNonNullElse(it.getText(), "") : "";
  }

  private void placeRing() {
    ring.surround(byKeyboard ? scene.getFocusOwner() : null);
  }

  private static void mark(@Nullable Node node, boolean visible) {
    if (node != null) {
      node.pseudoClassStateChanged(VISIBLE, visible);
    }
  }
}

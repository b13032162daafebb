package dev.talaria.ui.base;

import dev.talaria.store.Environment;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.value.ChangeListener;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * A dialog inside the window. It holds the keyboard until it closes: Esc cancels, and Enter presses
 * the focused button or else the primary one. It blocks no thread, and sheets can stack.
 */
public final class Sheet {
  private final VBox card = Nodes.styled(new VBox(), "sheet-card");
  private final StackPane scrim = Nodes.styled(new StackPane(card), "scrim");
  private final HBox buttons = Nodes.row(Nodes.spacer());
  private final ChangeListener<@Nullable Node> focusKeeper = (_, _, now) -> keepFocus(now);
  private @Nullable Button primary;
  private @Nullable Node firstFocus;
  private @Nullable Node focusBefore;
  private boolean backwards;
  private Runnable cancelled = () -> {};

  /** A sheet with a title, its content, and a row for the buttons added afterwards. */
  public Sheet(String title, Node content) {
    this(content);
    named(title);
    Label heading = Nodes.label(title, "title");
    heading.setWrapText(true);
    heading.setMinHeight(Region.USE_PREF_SIZE);
    card.getChildren().addFirst(heading);
    card.getChildren().add(buttons);
  }

  /** A sheet with nothing but its content. */
  public Sheet(Node content) {
    card.getChildren().add(Nodes.grow(content));
    card.setAccessibleRole(AccessibleRole.DIALOG);
    card.setMaxSize(560, Region.USE_PREF_SIZE);
    card.setMinSize(0, 0);
    scrim.setMinSize(0, 0);
    scrim.addEventHandler(KeyEvent.KEY_PRESSED, this::keyPressed);
    scrim.addEventFilter(KeyEvent.KEY_PRESSED, event -> backwards = event.isShiftDown());
  }

  /** Asks before something that cannot be undone. Cancel has the focus. */
  public static void confirm(
      Node inWindow, String title, String consequence, String verb, Runnable confirmed) {
    Sheet sheet = new Sheet(title, new SelectableText(consequence));
    sheet.focus(sheet.cancelButton("Cancel"));
    sheet.primary(verb, sheet.closing(confirmed)).getStyleClass().setAll("button", "danger");
    sheet.show(inWindow);
  }

  /** Asks for one line of text, which may not be blank. */
  public static void ask(
      Node inWindow, String title, String initial, String verb, Consumer<String> answered) {
    TextField field = new TextField(initial);
    field.setAccessibleText(title);
    Sheet sheet = new Sheet(title, field).focus(field);
    sheet.cancelButton("Cancel");
    sheet
        .primary(verb, sheet.closing(() -> answered.accept(field.getText().strip())))
        .disableProperty()
        .bind(field.textProperty().map(String::isBlank));
    sheet.show(inWindow);
  }

  /** Sets the size, which shrinks to fit the window. A height of 0 fits the content. */
  public Sheet size(double width, double height) {
    card.setMaxSize(width, height > 0 ? height : Region.USE_PREF_SIZE);
    return this;
  }

  /** Sets what a screen reader calls a sheet without a title. */
  public Sheet named(String name) {
    card.setAccessibleText(name);
    return this;
  }

  /** Names the control that has the focus at first, in place of the primary button. */
  public Sheet focus(Node first) {
    firstFocus = first;
    return this;
  }

  public Sheet onCancel(Runnable action) {
    cancelled = action;
    return this;
  }

  /** Makes this a pop-up: near the top of the window, and cancelled by a click beside it. */
  public Sheet light() {
    scrim.getStyleClass().add("light");
    scrim.setOnMousePressed(event -> {
      if (scrim.equals(event.getTarget())) {
        cancel();
      }
    });
    return this;
  }

  /** Adds a button, to the right of the earlier ones. It leaves the sheet open. */
  public Button button(String text, Runnable action) {
    Button button = Nodes.button(text, action);
    buttons.getChildren().add(button);
    return button;
  }

  public Button cancelButton(String text) {
    return button(text, this::cancel);
  }

  /** Adds the button that Enter presses. It leaves the sheet open, unless {@link #closing}. */
  public Button primary(String text, Runnable action) {
    primary = Nodes.styled(button(text, action), "accent");
    return primary;
  }

  /** Returns an action that closes this sheet first. */
  public Runnable closing(Runnable action) {
    return () -> {
      close();
      action.run();
    };
  }

  public void show(Node inWindow) {
    Scene scene = inWindow.getScene();
    focusBefore = scene.getFocusOwner();
    Look.layers(inWindow).getChildren().add(scrim);
    scene.focusOwnerProperty().addListener(focusKeeper);
    // Content inside a scroll pane joins the scene only once that has its skin.
    scrim.applyCss();
    takeFocus();
  }

  public void close() {
    if (scrim.getParent() instanceof Pane layers) {
      scrim.getScene().focusOwnerProperty().removeListener(focusKeeper);
      layers.getChildren().remove(scrim);
      if (focusBefore != null) {
        focusBefore.requestFocus();
      }
    }
  }

  public void cancel() {
    close();
    cancelled.run();
  }

  private void takeFocus() {
    Node first = firstFocus != null ? firstFocus : primary;
    (first == null || first.isDisabled() ? card : first).requestFocus();
  }

  /** Tab leads out of the sheet at either end; this brings it back in at the other. */
  private void keepFocus(@Nullable Node now) {
    if (now == null || !isTopmost() || contains(now)) {
      return;
    }
    List<Node> stops = Focus.stops(card).toList();
    if (stops.isEmpty()) {
      card.requestFocus();
    } else if (backwards) {
      stops.getLast().requestFocus();
    } else {
      // Unlike asking for the focus, traversal also scrolls to the control.
      card.requestFocus();
      card.requestFocusTraversal(TraversalDirection.NEXT);
    }
  }

  private boolean isTopmost() {
    return Look.topSheet(scrim).filter(scrim::equals).isPresent();
  }

  private boolean contains(@Nullable Node node) {
    return node != null && (node.equals(scrim) || contains(node.getParent()));
  }

  private void keyPressed(KeyEvent event) {
    if (event.getCode() == KeyCode.ESCAPE) {
      cancel();
    } else if (event.getCode() == KeyCode.ENTER) {
      if (!event.isShortcutDown() && event.getTarget() instanceof Button focused) {
        // Except on macOS, a button has already answered Enter by itself.
        if (Environment.Os.CURRENT == Environment.Os.MAC) {
          focused.fire();
        }
      } else if (primary != null) {
        primary.fire();
      }
    } else if (!event.isShortcutDown()) {
      return;
    }
    event.consume();
  }
}

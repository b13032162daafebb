package dev.talaria.ui.base;

import javafx.beans.property.StringProperty;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleRole;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** A wrapping label whose text can be selected and copied. It suits up to some pages of text. */
public final class SelectableText extends TextFlow {
  private static final KeyCombination COPY = KeyCombination.valueOf("Shortcut+C");
  private static final KeyCombination ALL = KeyCombination.valueOf("Shortcut+A");

  private final Text text = new Text();
  private final javafx.scene.shape.Path highlight = new javafx.scene.shape.Path();
  private int anchor;
  private int caret;

  public SelectableText() {
    this("");
  }

  public SelectableText(String content, String... styles) {
    getStyleClass().add("selectable");
    getStyleClass().addAll(styles);
    text.setText(content);
    text.getStyleClass().add("text");
    highlight.getStyleClass().add("highlight");
    highlight.setManaged(false);
    getChildren().addAll(highlight, text);
    setAccessibleRole(AccessibleRole.TEXT);
    accessibleTextProperty().bind(text.textProperty());

    setOnMousePressed(this::pressed);
    setOnMouseDragged(event -> select(anchor, indexAt(event)));
    setOnKeyPressed(this::keyPressed);
    setOnContextMenuRequested(this::offerCopy);
    text.textProperty().addListener(_ -> select(0, 0));
    widthProperty().addListener(_ -> select(0, 0));
    focusedProperty().addListener((_, _, focused) -> highlight.setVisible(focused));
  }

  public StringProperty textProperty() {
    return text.textProperty();
  }

  public String getText() {
    return text.getText();
  }

  public void setText(String content) {
    text.setText(content);
  }

  private void pressed(MouseEvent event) {
    requestFocus();
    if (event.getButton() != MouseButton.PRIMARY) {
      return;
    }
    int at = indexAt(event);
    switch (event.getClickCount()) {
      case 1 -> select(event.isShiftDown() ? anchor : at, at);
      case 2 -> selectWord(at);
      default -> select(0, getText().length());
    }
  }

  private void selectWord(int at) {
    String content = getText();
    int start = at;
    int end = at;
    while (start > 0 && !Character.isWhitespace(content.charAt(start - 1))) {
      start--;
    }
    while (end < content.length() && !Character.isWhitespace(content.charAt(end))) {
      end++;
    }
    select(start, end);
  }

  private void keyPressed(KeyEvent event) {
    if (COPY.match(event)) {
      copy();
      event.consume();
    } else if (ALL.match(event)) {
      select(0, getText().length());
      event.consume();
    }
  }

  private void offerCopy(ContextMenuEvent event) {
    new ContextMenu(Nodes.item("Copy", this::copy))
        .show(getScene().getWindow(), event.getScreenX(), event.getScreenY());
    event.consume();
  }

  private void copy() {
    String chosen = getText().substring(Math.min(anchor, caret), Math.max(anchor, caret));
    Desktop.copy(chosen.isEmpty() ? getText() : chosen);
  }

  private int indexAt(MouseEvent event) {
    int index = getHitInfo(new Point2D(event.getX(), event.getY())).getInsertionIndex();
    return Math.clamp(index, 0, getText().length());
  }

  private void select(int from, int to) {
    anchor = from;
    caret = to;
    if (from == to) {
      highlight.getElements().clear();
    } else {
      highlight.getElements().setAll(getRangeShape(Math.min(from, to), Math.max(from, to), true));
    }
  }
}

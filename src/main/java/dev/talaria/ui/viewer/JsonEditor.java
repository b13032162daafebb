package dev.talaria.ui.viewer;

import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Views;
import java.util.Collection;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** A text area for JSON, with colours and indenting. It takes any text, JSON or not. */
public final class JsonEditor extends StackPane {
  private static final int MOST_COLOURED = 50_000;
  private static final PseudoClass INVALID = PseudoClass.getPseudoClass("invalid");

  private final CodeArea area = new CodeArea();
  private final StringProperty text = new SimpleStringProperty(this, "text", "");

  public JsonEditor() {
    getStyleClass().add("json-editor");
    Views.style(this, TextView.class, "viewer.css");
    getChildren().add(new VirtualizedScrollPane<>(area));
    setPrefHeight(120);
    area.getStyleClass().add("mono");
    area.setWrapText(true);
    area.accessibleTextProperty().bind(accessibleTextProperty());
    area.textProperty().addListener((_, _, typed) -> edited(typed));
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
    text.addListener((_, _, given) -> replace(given));
  }

  public StringProperty textProperty() {
    return text;
  }

  public String getText() {
    return text.get();
  }

  public void setText(String value) {
    text.set(value);
  }

  public void setPromptText(String prompt) {
    Label label = Nodes.label(prompt, "prompt");
    area.setPlaceholder(label, Pos.TOP_LEFT);
  }

  /** Draws the border as that of a field whose content is refused. */
  public void setInvalid(boolean invalid) {
    pseudoClassStateChanged(INVALID, invalid);
  }

  @Override
  public void requestFocus() {
    area.requestFocus();
  }

  private void replace(String given) {
    if (!given.equals(area.getText())) {
      area.replaceText(given);
      area.moveTo(0);
      area.showParagraphAtTop(0);
    }
  }

  private void edited(String typed) {
    text.set(typed);
    if (!typed.isEmpty() && typed.length() <= MOST_COLOURED) {
      StyleSpansBuilder<Collection<String>> styles = new StyleSpansBuilder<>();
      for (Row.Span span : JsonColours.spans(typed, false)) {
        styles.add(
            span.style().isEmpty() ? List.of() : List.of(span.style()), span.text().length());
      }
      area.setStyleSpans(0, styles.create());
    }
  }

  /** Tab leaves the editor, as it leaves every other field; Enter does the indenting. */
  private void keyPressed(KeyEvent event) {
    if (event.isShortcutDown() || event.isAltDown()) {
      return;
    }
    if (event.getCode() == KeyCode.TAB) {
      area.requestFocusTraversal(
          event.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
      event.consume();
    } else if (event.getCode() == KeyCode.ENTER) {
      String before = area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
      int indent = before.length() - before.stripLeading().length();
      boolean opens = before.endsWith("{") || before.endsWith("[");
      area.replaceSelection("\n" + " ".repeat(opens ? indent + 2 : indent));
      area.requestFollowCaret();
      event.consume();
    }
  }
}

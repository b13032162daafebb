package dev.talaria.ui.base;

import java.util.List;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** Names and their values in two columns. The values wrap, and can be selected. */
public final class Facts extends GridPane {
  public Facts() {
    getStyleClass().add("facts");
    ColumnConstraints names = new ColumnConstraints(104);
    ColumnConstraints values = new ColumnConstraints();
    values.setHgrow(Priority.ALWAYS);
    getColumnConstraints().addAll(List.of(names, values));
  }

  /** Adds a fact, unless its value is empty. */
  public Facts text(String name, String value) {
    return value.isEmpty() ? this : node(name, new SelectableText(value));
  }

  /** As {@link #text}, in the fixed-width font. */
  public Facts code(String name, String value) {
    return value.isEmpty() ? this : node(name, new SelectableText(value, "mono"));
  }

  public Facts node(String name, Node value) {
    Label label = Nodes.label(name, "muted");
    label.setLabelFor(value);
    // A row of controls is one line high; anything else may grow downwards.
    boolean oneLine = value instanceof HBox || value instanceof Control;
    setValignment(label, oneLine ? VPos.CENTER : VPos.TOP);
    addRow(getRowCount(), label, value);
    return this;
  }
}

package dev.talaria.ui.viewer;

import dev.talaria.json.Json;
import dev.talaria.text.Units;
import java.util.stream.Collectors;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.TreeCell;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Draws a line of a {@link JsonTree}: the key, then the value or a glimpse of it. */
final class BranchCell extends TreeCell<Branch> {
  private static final int MOST = 200;
  private static final int GLIMPSE = 24;
  private static final int MOST_BITS = 20_000;

  private final Label key = new Label();
  private final Label value = new Label();
  private final HBox line = new HBox(key, value);

  BranchCell() {
    key.getStyleClass().add("json-key");
    key.setMinWidth(USE_PREF_SIZE);
    line.getStyleClass().add("mono");
    line.setAlignment(Pos.CENTER_LEFT);
    setPrefWidth(0);
  }

  @Override
  protected void updateItem(@Nullable Branch branch, boolean empty) {
    super.updateItem(branch, empty);
    setGraphic(empty || branch == null ? null : line);
    switch (branch) {
      case null -> {}
      case Branch.Range range -> show("", "[" + range.from() + " … " + (range.to() - 1) + "]", "");
      case Branch.Value(var parent, String name, boolean _, JsonNode node) ->
          show(
              parent == null ? "" : Glyphs.line(name, MOST / 3) + ": ",
              node.isObject() ? glimpse(node) : brief(node, MOST),
              node.isString() ? "json-string" : node.isNumber() ? "json-number" : literal(node));
    }
  }

  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    line.resize(Math.max(0, getWidth() - line.getLayoutX() - 12), line.getHeight());
  }

  private void show(String name, String text, String style) {
    key.setText(name);
    value.setText(text);
    value.getStyleClass().setAll("label", style.isEmpty() ? "json-punctuation" : style);
    setAccessibleText(name + text);
  }

  private static String literal(JsonNode node) {
    return node.isContainer() ? "" : "json-literal";
  }

  private static String glimpse(JsonNode object) {
    return object
        .propertyStream()
        .limit(3)
        .map(each -> Glyphs.line(each.getKey(), GLIMPSE) + ": " + brief(each.getValue(), GLIMPSE))
        .collect(Collectors.joining(", ", "{", object.size() > 3 ? ", …}" : "}"));
  }

  private static String brief(JsonNode node, int most) {
    if (node.isContainer() && !node.isEmpty()) {
      return node.isArray() ? Units.count(node.size(), "item") : "{…}";
    }
    if (node.isBigInteger() && node.bigIntegerValue().bitLength() > MOST_BITS) {
      return "a number too long to draw; copy it to read it";
    }
    return node.isString()
        ? '"' + Glyphs.line(node.stringValue(), most) + '"'
        : Units.shorten(Json.write(node), most);
  }
}

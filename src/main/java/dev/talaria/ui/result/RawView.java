package dev.talaria.ui.result;

import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Segments;
import dev.talaria.ui.viewer.Syntax;
import dev.talaria.ui.viewer.TextView;
import javafx.scene.layout.VBox;

/** A message as it was recorded: indented at first, or exactly as it came. */
final class RawView extends VBox {
  RawView(byte[] message) {
    getStyleClass().add("result-body");
    TextView text = Nodes.grow(new TextView());
    text.setAccessibleText("The raw message");
    Segments layout = new Segments("Indented", "Exact");
    layout
        .selectedProperty()
        .subscribe(choice ->
            text.show(message, choice.equals("Exact") ? Syntax.JSON : Syntax.INDENTED_JSON));
    getChildren().addAll(layout, text);
  }
}

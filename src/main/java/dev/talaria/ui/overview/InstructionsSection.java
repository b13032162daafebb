package dev.talaria.ui.overview;

import dev.talaria.text.Units;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.SelectableText;
import dev.talaria.ui.model.ServerModel;
import dev.talaria.ui.viewer.Syntax;
import dev.talaria.ui.viewer.TextView;
import javafx.scene.control.Label;

/** What the server tells a model about itself, exactly as the model gets it. */
final class InstructionsSection extends Section {
  private static final int LONGEST_PLAIN = 600;

  InstructionsSection(ServerModel server) {
    super("Instructions");
    server.infoProperty().subscribe(info -> show(info == null ? "" : info.instructions()));
  }

  private void show(String instructions) {
    if (instructions.isBlank()) {
      setContent();
      return;
    }
    Label cost =
        Nodes.label(
            "About " + Units.count(Units.tokens(instructions.length()), "token") + " (an estimate)",
            "caption");
    if (instructions.length() <= LONGEST_PLAIN) {
      setContent(new SelectableText(instructions), cost);
    } else {
      TextView text = new TextView(instructions, Syntax.PLAIN);
      text.setMostRows(12);
      text.setAccessibleText("Instructions");
      setContent(text, cost);
    }
  }
}

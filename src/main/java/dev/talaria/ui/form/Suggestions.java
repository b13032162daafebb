package dev.talaria.ui.form;

import dev.talaria.form.FieldPath;
import dev.talaria.ui.base.Latest;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.viewer.Glyphs;
import java.util.List;
import javafx.geometry.Side;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.TextInputControl;

/** The pop-up of proposed values under a text field. It follows typing, and Ctrl+Space opens it. */
final class Suggestions {
  private static final int MOST = 12;

  private final Site site;
  private final Suggester suggester;
  private final TextInputControl input;
  private final ContextMenu menu = new ContextMenu();
  private final Latest asking = new Latest();

  private Suggestions(Site site, Suggester suggester, TextInputControl input) {
    this.site = site;
    this.suggester = suggester;
    this.input = input;
  }

  static void offer(Site site, TextInputControl input) {
    Suggester suggester = site.suggester();
    if (suggester != null) {
      Suggestions suggestions = new Suggestions(site, suggester, input);
      input.textProperty().subscribe((_, _) -> suggestions.ask());
      input.focusedProperty().subscribe((_, _) -> suggestions.close());
      input.setOnMouseClicked(_ -> suggestions.ask());
      Nodes.onKey(input, "Ctrl+Space", suggestions::ask);
    }
  }

  private void ask() {
    if (input.getScene() != null && input.equals(input.getScene().getFocusOwner())) {
      FieldPath path = site.path().getValue();
      String typed = input.getText();
      asking.run(() -> suggester.suggest(path, typed), this::show, _ -> close());
    }
  }

  private void show(List<String> values) {
    if (values.isEmpty() || values.equals(List.of(input.getText())) || input.getScene() == null) {
      close();
      return;
    }
    menu.getItems()
        .setAll(
            values.stream()
                .limit(MOST)
                .map(value -> Nodes.item(Glyphs.line(value, 80), () -> accept(value)))
                .toList());
    if (!menu.isShowing()) {
      menu.show(input, Side.BOTTOM, 0, 2);
    }
  }

  private void accept(String value) {
    input.replaceText(0, input.getLength(), value);
    close();
  }

  private void close() {
    asking.cancel();
    menu.hide();
  }
}

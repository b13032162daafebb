package dev.talaria.ui.form;

import dev.talaria.form.Draft;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.viewer.JsonEditor;
import javafx.scene.Node;

/** One field's value as JSON, for whatever no other control can hold. */
final class RawEditor implements Editor {
  private final JsonEditor editor = new JsonEditor();

  RawEditor(Site site, String json) {
    editor.setText(json);
    editor.setPromptText("JSON. " + site.absence());
    editor.setMinWidth(60);
    editor
        .prefHeightProperty()
        .bind(editor.textProperty().map(text -> 18 + 16 * Math.clamp(rows(text), 2, 14)));
    editor.textProperty().subscribe((_, _) -> site.changed().run());
    site.named(Nodes.styled(editor, "entry"), "%s as JSON");
  }

  private static long rows(String text) {
    return text.lines().limit(20).mapToLong(line -> 1 + line.length() / 50).sum();
  }

  @Override
  public Node node() {
    return editor;
  }

  @Override
  public Draft draft() {
    return editor.getText().isBlank() ? Draft.UNSET : new Draft.Raw(editor.getText());
  }

  @Override
  public void focus() {
    editor.requestFocus();
  }
}

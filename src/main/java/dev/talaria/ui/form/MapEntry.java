package dev.talaria.ui.form;

import dev.talaria.form.Draft;
import dev.talaria.form.Field;
import dev.talaria.form.FieldPath;
import dev.talaria.form.Shape;
import dev.talaria.ui.base.Nodes;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A key that the schema does not declare, with its value. */
final class MapEntry extends VBox {
  private final Site parent;
  private final Shape map;
  private final TextField key = new TextField();
  private final Button remove;
  private FieldView value;

  MapEntry(Site parent, Shape map, String name, Draft draft, Consumer<MapEntry> removed) {
    this.parent = parent;
    this.map = map;
    key.setText(name);
    key.setPromptText("Key");
    key.setPrefColumnCount(14);
    key.setMinWidth(60);
    parent.named(Nodes.styled(key, "mono", "small"), "Key in %s");
    remove = Nodes.iconButton(Feather.TRASH_2, "Remove", () -> removed.accept(this));
    value = show(draft);
    key.textProperty().subscribe((_, _) -> renamed());
  }

  FieldView value() {
    return value;
  }

  Draft.Member member() {
    return new Draft.Member(key.getText(), value.draft());
  }

  void focusKey() {
    key.requestFocus();
  }

  private FieldView show(Draft draft) {
    Site site =
        parent.child(
            map.property(key.getText()),
            Site.Role.ENTRY,
            key.textProperty().map(FieldPath.Key::new));
    FieldView view = new FieldView(site, draft);
    view.decorate(key, List.of(site.named(remove, "Remove %s")));
    getChildren().setAll(view);
    return view;
  }

  /** With {@code patternProperties}, the key decides which control the value gets. */
  private void renamed() {
    Field field = map.property(key.getText());
    if (!field.equals(value.site().field()) && value.children().isEmpty()) {
      int caret = key.getCaretPosition();
      value = show(value.draft());
      key.requestFocus();
      key.positionCaret(caret);
    }
    parent.changed().run();
  }
}

package dev.talaria.ui.form;

import dev.talaria.form.Choice;
import dev.talaria.form.Draft;
import dev.talaria.form.Shape;
import dev.talaria.ui.base.Naming;
import dev.talaria.ui.base.Nodes;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;

/** One of the values that the schema lists, sent with the type that it has there. */
final class ChoiceEditor implements Editor {
  private final ComboBox<Choice> box = new ComboBox<>();

  ChoiceEditor(Site site, Shape shape, Draft entry) {
    box.getItems().setAll(shape.choices());
    box.setConverter(new Naming<>(Captions::choice));
    box.setPromptText(site.absence());
    box.setMinWidth(60);
    box.setPrefWidth(60);
    box.setMaxWidth(Double.MAX_VALUE);
    site.named(Nodes.styled(box, "entry"), "%s");
    shape.choices().stream()
        .filter(choice -> Draft.exactly(choice.value()).equals(entry))
        .findFirst()
        .ifPresent(box::setValue);
    box.valueProperty().subscribe((_, _) -> site.changed().run());
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public Draft draft() {
    return box.getValue() == null ? Draft.UNSET : Draft.exactly(box.getValue().value());
  }

  @Override
  public void focus() {
    box.requestFocus();
  }
}

package dev.talaria.ui.form;

import dev.talaria.form.Draft;
import dev.talaria.form.Shape;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;

/** The controls for one shape of a field. To show another value, the field makes a new editor. */
interface Editor {
  Node node();

  /** What is entered, which is {@link Draft#UNSET} while the field is not sent. */
  Draft draft();

  void focus();

  /** Brings what it says about its state up to date, after a change in it or below it. */
  default void refresh() {}

  /** Whether it is a group of fields under a heading, and not one control on a row. */
  default boolean isGroup() {
    return false;
  }

  default List<FieldView> children() {
    return List.of();
  }

  /** Further entries for the field's menu. */
  default List<MenuItem> actions() {
    return List.of();
  }

  /** Makes the editor of a shape. An entry that does not suit the shape is left out. */
  static Editor of(Site site, Shape shape, Draft entry) {
    return switch (shape.kind()) {
      case OBJECT -> new ObjectEditor(site, shape, entry);
      case ARRAY -> new ArrayEditor(site, shape, entry);
      case CHOICE -> new ChoiceEditor(site, shape, entry);
      case BOOLEAN -> new BooleanEditor(site, entry);
      case STRING, INTEGER, NUMBER, ANY, NULL -> new TextEditor(site, shape, entry);
    };
  }
}

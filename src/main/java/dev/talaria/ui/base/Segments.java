package dev.talaria.ui.base;

import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;

/** A quiet switch between a few views of one thing, such as Form, JSON and Schema. */
public final class Segments extends HBox {
  private final StringProperty selected = new SimpleStringProperty(this, "selected", "");
  private final ToggleGroup group = new ToggleGroup();

  public Segments(String... choices) {
    getStyleClass().add("segments");
    setMinWidth(USE_PREF_SIZE);
    selected.addListener(_ -> mark());
    setChoices(List.of(choices));
  }

  /** Replaces the choices, keeping the selection if it is among them. */
  public void setChoices(List<String> choices) {
    group.getToggles().clear();
    getChildren().setAll(choices.stream().map(this::segment).toList());
    if (!choices.isEmpty() && !choices.contains(selected())) {
      select(choices.getFirst());
    }
    mark();
  }

  public StringProperty selectedProperty() {
    return selected;
  }

  public String selected() {
    return selected.get();
  }

  public void select(String choice) {
    selected.set(choice);
  }

  private ToggleButton segment(String choice) {
    ToggleButton button = new ToggleButton(choice);
    button.getStyleClass().setAll("segment");
    button.setMnemonicParsing(false);
    button.setUserData(choice);
    button.setToggleGroup(group);
    button.setOnAction(_ -> mark());
    button
        .selectedProperty()
        .addListener((_, _, on) -> {
          if (on) {
            select(choice);
          }
        });
    return button;
  }

  private void mark() {
    group.getToggles().stream()
        .filter(toggle -> toggle.getUserData().equals(selected()))
        .forEach(group::selectToggle);
  }
}

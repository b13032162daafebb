package dev.talaria.ui.traffic;

import dev.talaria.recording.FilterException;
import dev.talaria.recording.TrafficFilter;
import dev.talaria.ui.base.EmptyState;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Tone;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;

/** A field for a traffic filter. Text that cannot be read leaves the last filter in force. */
final class FilterField extends TextField {
  private final ObjectProperty<TrafficFilter> filter =
      new SimpleObjectProperty<>(TrafficFilter.ALL);

  FilterField(String name, String prompt, Notice problem) {
    setAccessibleText(name);
    setPromptText(prompt);
    setPrefWidth(240);
    setMinWidth(80);
    getStyleClass().add("small");
    textProperty()
        .addListener((_, _, text) -> {
          try {
            filter.set(TrafficFilter.parse(text));
            problem.clear();
          } catch (FilterException e) {
            problem.show(Notice.describe(e), Tone.WARNING);
          }
        });
    setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ESCAPE && getLength() > 0) {
        clear();
        event.consume();
      }
    });
  }

  static Node nothingMatches() {
    return new EmptyState("Nothing matches", "Change the filter to see more.");
  }

  ObservableValue<TrafficFilter> filter() {
    return filter;
  }
}

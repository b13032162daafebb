package dev.talaria.ui.base;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** A list under a filter field. The arrow keys choose a line and Enter opens it. */
public abstract class FilterList<T> extends VBox {
  private final TextField filter = new TextField();
  private final ListView<T> list = new ListView<>();
  private final Latest filtering = new Latest();
  private Runnable afterSearch = () -> {};
  private boolean searching;
  private boolean updating;

  protected FilterList(String plural, Consumer<T> opened) {
    filter.setPromptText("Filter " + plural);
    filter.setAccessibleText(filter.getPromptText());
    filter.textProperty().subscribe((_, _) -> update());
    setMargin(filter, new Insets(10, 8, 6, 8));
    list.getStyleClass().add("nav-list");
    list.setAccessibleText("List of " + plural);
    list.setPlaceholder(
        Nodes.showWhen(
            Nodes.label("Nothing matches", "muted"), filter.textProperty().isNotEmpty()));
    list.getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, line) -> {
          if (line != null && !updating) {
            choose(line);
          }
        });
    getChildren().addAll(filter, Nodes.grow(list));
    setMinWidth(140);
    Nodes.onKey(filter, "Down", () -> enter(_ -> list.requestFocus()));
    Nodes.onKey(filter, "Enter", () -> enter(opened));
    Nodes.onKey(list, "Enter", () -> current().ifPresent(opened));
  }

  /** The search for lines that hold every lowercase term. It runs off the FX thread. */
  protected abstract Callable<List<T>> search(List<String> terms);

  /** Called when the user moves to a line. */
  protected abstract void choose(T line);

  /** Where the chosen line stands among these, or -1. */
  protected abstract int indexOfChosen(List<T> lines);

  public final void focusRows() {
    list.requestFocus();
  }

  protected final ListView<T> list() {
    return list;
  }

  protected final Optional<T> current() {
    return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
  }

  protected final void update() {
    String query = filter.getText().toLowerCase(Locale.ROOT).strip();
    searching = true;
    filtering.run(
        search(List.of(query.split("\\s+", -1))), this::showLines, _ -> showLines(List.of()));
  }

  /** Marks the chosen line, clearing a filter that would hide it. */
  protected final void revealChosen() {
    if (!mark()) {
      filter.clear();
    }
  }

  private void enter(Consumer<T> then) {
    if (searching) {
      afterSearch = () -> enter(then); // The lines on view have not caught up with the typing.
      return;
    }
    afterSearch = () -> {};
    if (current().isEmpty() || !filter.getText().isEmpty()) {
      list.getSelectionModel().selectFirst();
    }
    current().ifPresent(then);
  }

  private void showLines(List<T> lines) {
    updating = true;
    list.getSelectionModel().clearSelection();
    list.getItems().setAll(lines);
    updating = false;
    searching = false;
    mark();
    afterSearch.run();
  }

  private boolean mark() {
    int found = indexOfChosen(list.getItems());
    if (found >= 0 && found != list.getSelectionModel().getSelectedIndex()) {
      updating = true;
      list.getSelectionModel().select(found);
      updating = false;
      Lists.reveal(list, found);
    }
    return found >= 0;
  }
}

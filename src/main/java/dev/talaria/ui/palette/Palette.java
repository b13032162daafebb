package dev.talaria.ui.palette;

import dev.talaria.text.Units;
import dev.talaria.ui.base.Latest;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Sheet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The palette's sheet: a query above its matches, all by keyboard. */
public final class Palette {
  private static final int PAGE = 10;

  private final TextField query = new TextField();
  private final ListView<PaletteItem> matches = Nodes.styled(new ListView<>(), "nav-list");
  private final Notice notice = new Notice();
  private final Sheet sheet =
      new Sheet(new VBox(8, query, notice, Nodes.grow(matches))).named("Go to");
  private final Latest searches = new Latest();
  private final CompletableFuture<PaletteSearch> search;
  private boolean searching;
  private boolean chosenEarly;

  /**
   * The items are drawn from the stream off the FX thread, so it may read files as it goes.
   *
   * @param noMatch what the list says while it is empty
   */
  public Palette(Stream<PaletteItem> items, String prompt, String noMatch) {
    search =
        CompletableFuture.supplyAsync(() -> new PaletteSearch(items), Thread::startVirtualThread);
    query.setId("palette-query");
    query.setPromptText(prompt);
    query.setAccessibleText("Search");
    query.textProperty().addListener(_ -> find());
    Nodes.onKey(query, "Down", () -> move(1));
    Nodes.onKey(query, "Up", () -> move(-1));
    Nodes.onKey(query, "Page Down", () -> move(PAGE));
    Nodes.onKey(query, "Page Up", () -> move(-PAGE));
    Nodes.onKey(query, "Enter", this::choose);
    matches.setAccessibleText("Matches");
    matches.setFocusTraversable(false);
    matches.setStyle("-fx-padding: 0");
    matches.setPlaceholder(Nodes.label(noMatch, "muted"));
    matches.setCellFactory(_ -> new ItemCell());
  }

  public void show(Node inWindow) {
    sheet.light().size(640, 400).focus(query).show(inWindow);
    find();
  }

  private void find() {
    String text = query.getText();
    searching = true;
    searches.run(() -> search.join().find(text), this::list, notice::fail);
  }

  private void list(List<PaletteItem> found) {
    searching = false;
    matches.setItems(FXCollections.observableList(found));
    matches.getSelectionModel().selectFirst();
    matches.scrollTo(0);
    if (chosenEarly) {
      choose();
    }
  }

  private void move(int rows) {
    int last = Math.max(0, matches.getItems().size() - 1);
    int row = Math.clamp((long) matches.getSelectionModel().getSelectedIndex() + rows, 0, last);
    matches.getSelectionModel().select(row);
    matches.scrollTo(Math.max(0, row - PAGE / 2));
  }

  private void choose() {
    // A quick typist's Enter means the match of all that was typed, not the one still on view.
    chosenEarly = searching;
    PaletteItem item = matches.getSelectionModel().getSelectedItem();
    if (!searching && item != null) {
      sheet.closing(item.action()).run();
    }
  }

  private final class ItemCell extends ListCell<PaletteItem> {
    private final Label title = new Label();
    private final Label detail = Nodes.label("", "caption");
    private final Label kind = Nodes.label("", "caption");
    private final HBox row = Nodes.row(title, detail, Nodes.spacer(), kind);

    ItemCell() {
      setPrefWidth(0);
      kind.setMinWidth(USE_PREF_SIZE);
      setOnMouseClicked(_ -> choose());
    }

    @Override
    protected void updateItem(@Nullable PaletteItem item, boolean empty) {
      super.updateItem(item, empty);
      setGraphic(item == null ? null : row);
      if (item != null) {
        title.setText(Units.shorten(item.title().replace('\n', ' '), 80));
        detail.setText(Units.shorten(item.detail().replace('\n', ' '), 60));
        kind.setText(item.kind());
        setAccessibleText(item.kind() + " " + item.title());
      }
    }
  }
}

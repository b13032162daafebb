package dev.talaria.ui.browse;

import dev.talaria.primitive.Primitive;
import dev.talaria.ui.base.Badge;
import dev.talaria.ui.base.Latest;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.viewer.Glyphs;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextField;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A filterable list of resources or prompts. */
public final class PrimitiveList extends VBox {
  private final TextField filter = new TextField();
  private final ListView<Primitive> list = new ListView<>();
  private final Latest filtering = new Latest();
  private BiConsumer<Primitive, Badge> badges = (_, _) -> {};
  private List<Primitive> all = List.of();
  private String selected = "";
  private boolean updating;

  /** The arrow keys choose an item; a click or Enter also opens it. */
  PrimitiveList(String plural, Consumer<Primitive> chosen, Consumer<Primitive> opened) {
    filter.setPromptText("Filter " + plural);
    filter.setAccessibleText(filter.getPromptText());
    filter.textProperty().subscribe((_, _) -> update());
    VBox.setMargin(filter, new Insets(10, 8, 6, 8));
    list.getStyleClass().add("nav-list");
    list.setAccessibleText("List of " + plural);
    list.setFixedCellSize(42);
    list.setPlaceholder(Nodes.label("Nothing matches", "muted"));
    list.setCellFactory(_ -> new Line(opened));
    list.getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, item) -> {
          if (item != null && !updating) {
            selected = item.key();
            chosen.accept(item);
          }
        });
    getChildren().addAll(filter, Nodes.grow(list));
    setMinWidth(140);
    Nodes.onKey(filter, "Down", () -> enter(_ -> list.requestFocus()));
    Nodes.onKey(filter, "Enter", () -> enter(opened));
    Nodes.onKey(list, "Enter", () -> current().ifPresent(opened));
  }

  /** Sets what fills the badge of a line, and draws the lines again. */
  public void setBadges(BiConsumer<Primitive, Badge> filler) {
    badges = filler;
    list.refresh();
  }

  void show(List<Primitive> items) {
    all = items;
    update();
  }

  void select(String key) {
    selected = key;
    if (!mark()) {
      filter.clear();
    }
  }

  private Optional<Primitive> current() {
    return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
  }

  private void enter(Consumer<Primitive> then) {
    if (current().isEmpty()) {
      list.getSelectionModel().selectFirst();
    }
    current().ifPresent(then);
  }

  private void update() {
    List<Primitive> items = all;
    List<String> terms =
        List.of(filter.getText().toLowerCase(Locale.ROOT).strip().split("\\s+", -1));
    filtering.run(
        () -> items.stream().filter(item -> matches(item, terms)).toList(),
        this::showLines,
        _ -> showLines(items));
  }

  private static boolean matches(Primitive item, List<String> terms) {
    String text =
        String.join(" ", item.key(), item.label(), item.description()).toLowerCase(Locale.ROOT);
    return terms.stream().allMatch(text::contains);
  }

  private void showLines(List<Primitive> lines) {
    updating = true;
    list.getSelectionModel().clearSelection();
    list.getItems().setAll(lines);
    updating = false;
    mark();
  }

  private boolean mark() {
    List<Primitive> lines = list.getItems();
    int found =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).key().equals(selected))
            .findFirst()
            .orElse(-1);
    if (found >= 0 && found != list.getSelectionModel().getSelectedIndex()) {
      updating = true;
      list.getSelectionModel().select(found);
      updating = false;
      list.scrollTo(Math.max(0, found - 3));
    }
    return found >= 0;
  }

  private final class Line extends ListCell<Primitive> {
    private final Label label = Nodes.label("");
    private final Label detail = Nodes.label("", "caption");
    private final Badge badge = new Badge();
    private final VBox lines = new VBox(Nodes.row(label, Nodes.spacer(), badge), detail);

    Line(Consumer<Primitive> opened) {
      setPrefWidth(0);
      setOnMouseClicked(event -> {
        if (event.getButton() == MouseButton.PRIMARY
            && event.getClickCount() == 1
            && getItem() != null) {
          opened.accept(getItem());
        }
      });
    }

    @Override
    protected void updateItem(@Nullable Primitive item, boolean empty) {
      super.updateItem(item, empty);
      setGraphic(item == null ? null : lines);
      setAccessibleText(item == null ? null : Glyphs.line(item.label(), 200));
      if (item != null) {
        label.setText(Glyphs.line(item.label(), 200));
        detail.setText(
            Glyphs.line(item.label().equals(item.key()) ? item.description() : item.key(), 200));
        detail.setTextOverrun(
            item instanceof Primitive.Prompt
                ? OverrunStyle.ELLIPSIS
                : OverrunStyle.CENTER_ELLIPSIS);
        badge.setText("");
        badges.accept(item, badge);
      }
    }
  }
}

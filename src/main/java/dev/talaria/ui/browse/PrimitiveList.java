package dev.talaria.ui.browse;

import dev.talaria.primitive.Primitive;
import dev.talaria.ui.base.Badge;
import dev.talaria.ui.base.FilterList;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.viewer.Glyphs;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.OverrunStyle;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A filterable list of resources or prompts. */
public final class PrimitiveList extends FilterList<Primitive> {
  private final Consumer<Primitive> chosen;
  private BiConsumer<Primitive, Badge> badges = (_, _) -> {};
  private List<Primitive> all = List.of();
  private String selected = "";

  /** The arrow keys choose an item; a click or Enter also opens it. */
  PrimitiveList(String plural, Consumer<Primitive> chosen, Consumer<Primitive> opened) {
    super(plural, opened);
    this.chosen = chosen;
    list().setFixedCellSize(42);
    list().setCellFactory(_ -> new Line(opened));
  }

  /** Sets what fills the badge of a line, and draws the lines again. */
  public void setBadges(BiConsumer<Primitive, Badge> filler) {
    badges = filler;
    list().refresh();
  }

  void show(List<Primitive> items) {
    all = items;
    update();
  }

  void select(String key) {
    selected = key;
    revealChosen();
  }

  @Override
  protected void choose(Primitive item) {
    selected = item.key();
    chosen.accept(item);
  }

  @Override
  protected Callable<List<Primitive>> search(List<String> terms) {
    List<Primitive> items = all;
    return () -> items.stream().filter(item -> matches(item, terms)).toList();
  }

  private static boolean matches(Primitive item, List<String> terms) {
    String text =
        String.join(" ", item.key(), item.label(), item.description()).toLowerCase(Locale.ROOT);
    return terms.stream().allMatch(text::contains);
  }

  @Override
  protected int indexOfChosen(List<Primitive> lines) {
    return lines.stream().map(Primitive::key).toList().indexOf(selected);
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

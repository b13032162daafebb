package dev.talaria.ui.traffic;

import dev.talaria.recording.Entry;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Ticker;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The timeline's list, under its header. */
final class TimelineView extends VBox {
  private static final int ROW_HEIGHT = 23;
  private static final int READ_AHEAD = 40;

  private final RowList<Columns> list = new RowList<>(ROW_HEIGHT, Columns::new, this::paint);
  private final StackPane body = Nodes.grow(new StackPane(list));
  private final Columns header = Nodes.styled(new Columns(), "header");
  private final ContextMenu menu = new ContextMenu();
  private final Previews<Caption> captions = new Previews<>(Caption::read, list::requestLayout);
  private final Ticker clock = new Ticker(Duration.ofMillis(100), this::tick);
  private Lines lines = Lines.NONE;
  private boolean timing;

  TimelineView() {
    getStyleClass().add("timeline");
    getChildren().addAll(header, body);
    body.setMinHeight(0);
    list.setAccessibleText("Timeline");
    list.setOnContextMenuRequested(this::openMenu);
    menu.setConsumeAutoHidingEvents(false);
    list.setOnMousePressed(_ -> menu.hide());
    sceneProperty().addListener((_, _, _) -> list.requestLayout());
  }

  BooleanProperty followProperty() {
    return list.followProperty();
  }

  /** The node that takes the focus and the keys. */
  Node list() {
    return list;
  }

  ContextMenu menu() {
    return menu;
  }

  Lines lines() {
    return lines;
  }

  /** The selected line whose detail is wanted. */
  @Nullable Line chosen() {
    int row = list.selection().chosen();
    return row < 0 ? null : lines.get(row);
  }

  void onChosen(Runnable action) {
    list.chosenProperty().addListener((_, _, _) -> action.run());
  }

  int selectedCount() {
    return list.selection().count();
  }

  List<Line> selection() {
    return list.selection().rows().mapToObj(lines::get).toList();
  }

  /** Reads the captions of the last lines, so that a followed flood never shows blank rows. */
  void prepare(Lines coming) {
    coming.last(READ_AHEAD).stream()
        .filter(line -> Caption.needsReading(line.entry()))
        .forEach(captions::load);
  }

  void show(Lines next) {
    boolean continues = next.continues(lines);
    int kept = continues ? -1 : next.indexOf(chosen());
    if (!continues) {
      list.selection().clear();
    }
    lines = next;
    header.setMerged(next.merged());
    list.setSize(next.size());
    if (kept >= 0) {
      list.selection().only(kept);
      if (!followProperty().get()) {
        list.bringIntoView(kept);
      }
    }
  }

  /** Covers the rows with a node that says why there are none, or with nothing. */
  void setPlaceholder(Optional<Node> placeholder) {
    body.getChildren().retainAll(list);
    placeholder.ifPresent(body.getChildren()::add);
  }

  void select(int row) {
    list.selection().only(row);
    list.bringIntoView(row);
  }

  private void paint(Columns row, int index) {
    Line line = lines.get(index);
    Entry entry = line.entry();
    Optional<Caption> read = Caption.needsReading(entry) ? captions.get(line) : Optional.empty();
    if (row.show(line, read.orElseGet(() -> Caption.sketch(entry)), lines)) {
      timing = true;
      clock.play();
    }
    row.setAccessibleText(row.spoken());
  }

  /** The clock runs only while a row in view asks for it again. */
  private void tick() {
    if (!timing) {
      clock.stop();
    }
    timing = false;
    list.requestLayout();
  }

  private void openMenu(ContextMenuEvent event) {
    event.consume();
    if (selectedCount() == 0) {
      return;
    }
    Point2D at =
        event.isKeyboardTrigger()
            ? list.localToScreen(16, list.bottomOf(list.selection().lead()))
            : new Point2D(event.getScreenX(), event.getScreenY());
    menu.show(list, at.getX(), at.getY());
  }
}

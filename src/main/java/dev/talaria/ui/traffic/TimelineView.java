package dev.talaria.ui.traffic;

import dev.talaria.recording.Entry;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Nodes;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import javafx.animation.Timeline;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.ObservableListBase;
import javafx.event.EventTarget;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The timeline's list. It makes rows only for what is in view, however many lines there are. */
final class TimelineView extends VBox {
  private static final int ROW_HEIGHT = 23;
  private static final int READ_AHEAD = 40;
  private static final Set<KeyCode> UPWARDS = EnumSet.of(KeyCode.UP, KeyCode.PAGE_UP, KeyCode.HOME);

  private final ListView<Line> list = Nodes.grow(new ListView<>());
  private final Columns header = Nodes.styled(new Columns(), "header");
  private final Previews<Caption> captions = new Previews<>(Caption::read, this::repaint);
  private final Set<LineCell> cells = Collections.newSetFromMap(new WeakHashMap<>());
  private final Timeline clock = Fx.ticker(Duration.ofMillis(100), this::repaint);
  private final BooleanProperty follow = new SimpleBooleanProperty(true);
  private Items items = new Items(Lines.NONE);

  TimelineView() {
    getStyleClass().add("timeline");
    getChildren().addAll(header, list);
    list.setAccessibleText("Timeline");
    list.setFixedCellSize(ROW_HEIGHT);
    list.setMinHeight(0);
    list.setCellFactory(_ -> new LineCell());
    list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    list.addEventFilter(ScrollEvent.SCROLL, event -> stopFollowingIf(event.getDeltaY() > 0));
    list.addEventFilter(
        MouseEvent.MOUSE_PRESSED, event -> stopFollowingIf(isInScrollBar(event.getTarget())));
    list.addEventFilter(
        KeyEvent.KEY_PRESSED, event -> stopFollowingIf(UPWARDS.contains(event.getCode())));
    follow.addListener((_, _, _) -> keepEndInView());
    Runnable resized = Fx.coalesced(this::keepEndInView);
    list.heightProperty().addListener((_, _, _) -> resized.run());
    sceneProperty().addListener((_, _, _) -> repaint());
  }

  BooleanProperty followProperty() {
    return follow;
  }

  ListView<Line> list() {
    return list;
  }

  Lines lines() {
    return items.lines;
  }

  /** Reads the captions of the last lines, so that a followed flood never shows blank rows. */
  void prepare(Lines lines) {
    lines.last(READ_AHEAD).stream()
        .filter(line -> Caption.needsReading(line.entry()))
        .forEach(captions::load);
  }

  void show(Lines lines) {
    header.setMerged(lines.merged());
    if (lines.continues(items.lines)) {
      items.extend(lines);
    } else {
      int selected = lines.indexOf(list.getSelectionModel().getSelectedItem());
      list.getSelectionModel().clearSelection();
      items = new Items(lines);
      list.setItems(items);
      if (selected >= 0) {
        select(selected);
      }
    }
    keepEndInView();
    repaint();
  }

  void select(int index) {
    list.getSelectionModel().clearAndSelect(index);
    list.scrollTo(Math.max(0, index - 2));
  }

  private static boolean isInScrollBar(@Nullable EventTarget target) {
    return target instanceof ScrollBar
        || (target instanceof Node node && isInScrollBar(node.getParent()));
  }

  /** While everything fits there is nothing to scroll away from. */
  private void stopFollowingIf(boolean leaving) {
    if (leaving && items.size() * (double) ROW_HEIGHT > list.getHeight()) {
      follow.set(false);
    }
  }

  private void keepEndInView() {
    if (!follow.get() || items.isEmpty()) {
      return;
    }
    // scrollTo works from the row count and height of the last layout, and may stop short.
    if (list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
      list.layout();
      flow.setPosition(1);
    } else {
      list.scrollTo(items.size() - 1);
    }
  }

  /** The clock runs only while a row in view asks for it again. */
  private void repaint() {
    boolean timing = false;
    for (LineCell cell : List.copyOf(cells)) {
      timing |= cell.isVisible() && cell.getScene() != null && cell.paint();
    }
    if (timing) {
      clock.play();
    } else {
      clock.stop();
    }
  }

  private final class LineCell extends ListCell<Line> {
    private final Columns columns = new Columns();

    LineCell() {
      cells.add(this);
      setPrefWidth(0);
      setGraphic(columns);
      setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
      columns.setVisible(false);
    }

    @Override
    protected void updateItem(@Nullable Line line, boolean empty) {
      super.updateItem(line, empty);
      columns.setVisible(!empty);
      if (paint()) {
        clock.play();
      }
    }

    @Override
    protected void layoutChildren() {
      columns.resizeRelocate(0, 0, list.getWidth(), getHeight());
    }

    boolean paint() {
      Line line = getItem();
      if (line == null) {
        return false;
      }
      Entry entry = line.entry();
      Optional<Caption> read = Caption.needsReading(entry) ? captions.get(line) : Optional.empty();
      boolean timing = columns.show(line, read.orElseGet(() -> Caption.sketch(entry)), items.lines);
      setAccessibleText(columns.spoken());
      return timing;
    }
  }

  /** Lets the list watch lines that only grow. It is equal only to itself, which is quick. */
  private static final class Items extends ObservableListBase<Line> {
    private Lines lines;

    Items(Lines lines) {
      this.lines = lines;
    }

    void extend(Lines longer) {
      int before = size();
      lines = longer;
      if (size() > before) {
        beginChange();
        nextAdd(before, size());
        endChange();
      }
    }

    @Override
    public Line get(int index) {
      return lines.get(index);
    }

    @Override
    public int size() {
      return lines.size();
    }

    @Override
    public int indexOf(@Nullable Object line) {
      return lines.indexOf(line);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(this);
    }
  }
}

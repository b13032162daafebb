package dev.talaria.ui.traffic;

import dev.talaria.ui.base.Fx;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * A list of rows of one height, whose cost does not depend on their number. JavaFX's own list walks
 * every row at each layout, which stalls the window at a few hundred thousand.
 *
 * @param <R> the node that shows a row; there are only as many as fit in view
 */
final class RowList<R extends Region> extends Region {
  private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
  private static final PseudoClass LEAD = PseudoClass.getPseudoClass("lead");
  private static final double BAR = 8;

  /** Styling a new node is dear, and a tall list that made all at once would stall the window. */
  private static final Duration MAKING_A_FRAME = Duration.ofMillis(12);

  private final double rowHeight;
  private final Supplier<R> maker;
  private final ObjIntConsumer<R> painter;

  /** By a row's number modulo {@link #slots}. */
  private final Map<Integer, R> nodes = new HashMap<>();

  private final ScrollBar bar = new ScrollBar();
  private final Rectangle clip = new Rectangle();
  private final RowSelection selection = new RowSelection(this::selectionChanged);
  private final ReadOnlyIntegerWrapper chosen = new ReadOnlyIntegerWrapper(-1);
  private final BooleanProperty follow = new SimpleBooleanProperty(true);
  private int slots = 1;
  private int size;
  private int wanted = -1;
  private boolean arranging;

  /** {@code painter} fills a node with a row. It runs for each row in view, at each layout. */
  RowList(double rowHeight, Supplier<R> maker, ObjIntConsumer<R> painter) {
    this.rowHeight = rowHeight;
    this.maker = maker;
    this.painter = painter;
    getStyleClass().add("row-list");
    setAccessibleRole(AccessibleRole.LIST_VIEW);
    setFocusTraversable(true);
    setClip(clip);
    bar.setOrientation(Orientation.VERTICAL);
    bar.setManaged(false);
    bar.setUnitIncrement(rowHeight);
    bar.valueProperty().addListener((_, before, now) -> scrolled(before, now));
    follow.addListener((_, _, _) -> requestLayout());
    getChildren().add(bar);
    setOnScroll(event -> {
      bar.setValue(Math.clamp(bar.getValue() - event.getDeltaY(), 0, bar.getMax()));
      event.consume();
    });
    RowGestures.install(this);
  }

  /** Whether the last row stays in view. Scrolling up turns it off. */
  BooleanProperty followProperty() {
    return follow;
  }

  RowSelection selection() {
    return selection;
  }

  /** The selection's {@link RowSelection#chosen}. */
  ReadOnlyIntegerProperty chosenProperty() {
    return chosen.getReadOnlyProperty();
  }

  int size() {
    return size;
  }

  /** Sets the number of rows, and has those in view painted again. */
  void setSize(int rows) {
    size = rows;
    requestLayout();
  }

  int rowsInView() {
    return Math.max(1, (int) (getHeight() / rowHeight));
  }

  /** The row at a height within this list, or -1. */
  int rowAt(double y) {
    int row = (int) Math.floor((y + bar.getValue()) / rowHeight);
    return row >= 0 && row < size ? row : -1;
  }

  /** Where a row ends within this list, or the nearest edge if it is out of view. */
  double bottomOf(int row) {
    return Math.clamp((row + 1) * rowHeight - bar.getValue(), 0, getHeight());
  }

  /** Scrolls no further than it must. While everything fits, there is no end to leave. */
  void bringIntoView(int row) {
    wanted = row;
    if (row < size - 1 && size * rowHeight > getHeight()) {
      follow.set(false);
    }
    requestLayout();
  }

  @Override
  protected double computeMinHeight(double width) {
    return 0;
  }

  @Override
  protected double computePrefHeight(double width) {
    return 10 * rowHeight;
  }

  @Override
  protected double computePrefWidth(double height) {
    return 400;
  }

  @Override
  protected void layoutChildren() {
    arranging = true;
    clip.setWidth(getWidth());
    clip.setHeight(getHeight());
    arrangeBar();
    arrangeRows();
    arranging = false;
  }

  private void arrangeBar() {
    double content = size * rowHeight;
    double hidden = Math.max(0, content - getHeight());
    double top = follow.get() ? hidden : bar.getValue();
    if (wanted >= 0 && getHeight() >= rowHeight) {
      top = Math.clamp(top, (wanted + 1) * rowHeight - getHeight(), wanted * rowHeight);
      wanted = -1;
    }
    bar.setMax(hidden);
    bar.setValue(Math.clamp(top, 0, hidden));
    bar.setVisibleAmount(hidden > 0 ? hidden * getHeight() / content : 0);
    bar.setBlockIncrement(getHeight());
    bar.setVisible(hidden >= 1);
    bar.resizeRelocate(getWidth() - BAR, 0, BAR, getHeight());
  }

  /** A row keeps its node while it is in view, so that a short scroll changes little text. */
  private void arrangeRows() {
    slots = Math.max(slots, rowsInView() + 2);
    long making = 0;
    boolean unfinished = false;
    int first = firstInView();
    for (int row = first; row < first + slots; row++) {
      double y = snapPositionY(row * rowHeight - bar.getValue());
      boolean inView = row < size && y < getHeight();
      R node = nodes.get(row % slots);
      if (node != null) {
        node.setVisible(inView);
        if (inView) {
          place(node, row, y);
        }
      } else if (inView && making < MAKING_A_FRAME.toNanos()) {
        long start = System.nanoTime();
        place(addNode(row % slots), row, y);
        making += System.nanoTime() - start;
      } else {
        unfinished |= inView;
      }
    }
    if (unfinished) {
      Fx.later(this::requestLayout);
    }
  }

  private void place(R node, int row, double y) {
    painter.accept(node, row);
    mark(node, SELECTED, selection.contains(row));
    mark(node, LEAD, row == selection.lead());
    node.resizeRelocate(0, y, getWidth(), rowHeight);
  }

  /** A style that changes during a layout would be a frame late, unless it is applied at once. */
  private static void mark(Region node, PseudoClass state, boolean active) {
    if (node.getPseudoClassStates().contains(state) != active) {
      node.pseudoClassStateChanged(state, active);
      node.applyCss();
    }
  }

  private R addNode(int slot) {
    R node = maker.get();
    node.getStyleClass().add("list-row");
    node.setAccessibleRole(AccessibleRole.LIST_ITEM);
    node.setManaged(false);
    nodes.put(slot, node);
    getChildren().addFirst(node);
    node.applyCss();
    return node;
  }

  private int firstInView() {
    return (int) (bar.getValue() / rowHeight);
  }

  private void scrolled(Number before, Number now) {
    if (!arranging) {
      follow.set(follow.get() && now.doubleValue() > before.doubleValue());
      requestLayout();
    }
  }

  private void selectionChanged() {
    chosen.set(selection.chosen());
    requestLayout();
    notifyAccessibleAttributeChanged(AccessibleAttribute.FOCUS_ITEM);
  }

  @Override
  public @Nullable Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... about) {
    return switch (attribute) {
      case ITEM_COUNT -> size;
      case MULTIPLE_SELECTION -> true;
      case ITEM_AT_INDEX -> nodeOf((Integer) about[0]);
      case FOCUS_ITEM -> nodeOf(selection.lead());
      case SELECTED_ITEMS ->
          nodes.values().stream()
              .filter(node -> node.isVisible() && node.getPseudoClassStates().contains(SELECTED))
              .collect(Collectors.toCollection(FXCollections::observableArrayList));
      case VERTICAL_SCROLLBAR -> bar;
      default -> super.queryAccessibleAttribute(attribute, about);
    };
  }

  private @Nullable R nodeOf(int row) {
    layout();
    boolean inView = row >= firstInView() && row < Math.min(size, firstInView() + slots);
    return inView ? nodes.get(row % slots) : null;
  }
}

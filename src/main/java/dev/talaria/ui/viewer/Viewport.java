package dev.talaria.ui.viewer;

import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.geometry.Orientation;
import javafx.scene.Cursor;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;

/** The scrolling area of a {@link TextView}. It holds nodes only for the rows in view. */
final class Viewport extends Region {
  private static final double MARGIN = 8;
  private static final double BAR = 10;
  private static final int FEWEST_COLUMNS = 20;

  private final ScrollBar vertical = new ScrollBar();
  private final ScrollBar horizontal = new ScrollBar();
  private final Text ruler = new Text("0".repeat(100));
  private final List<RowNode> nodes = new ArrayList<>();
  private final Rectangle clip = new Rectangle();
  private final ReadOnlyIntegerWrapper columns = new ReadOnlyIntegerWrapper(100);
  private Rows rows = new WrappedText(new Source.Chars(""), Syntax.PLAIN, FEWEST_COLUMNS);
  private Selection selection = Selection.NONE;
  private boolean followsEnd;
  private boolean atEnd = true;
  private boolean arranging;

  Viewport() {
    ruler.getStyleClass().add("run");
    ruler.setVisible(false);
    ruler.setManaged(false);
    vertical.setOrientation(Orientation.VERTICAL);
    vertical.setMax(0);
    for (ScrollBar bar : List.of(vertical, horizontal)) {
      bar.setManaged(false);
      bar.setCursor(Cursor.DEFAULT);
      bar.valueProperty().addListener(_ -> scrolled());
    }
    getChildren().addAll(ruler, vertical, horizontal);
    getStyleClass().add("mono");
    setClip(clip);
    setCursor(Cursor.TEXT);
    setOnScroll(this::scroll);
  }

  ReadOnlyIntegerProperty columnsProperty() {
    return columns.getReadOnlyProperty();
  }

  Rows rows() {
    return rows;
  }

  /** Shows other rows, scrolled to a fraction of their length. */
  void show(Rows next, double position) {
    rows = next;
    selection = Selection.NONE;
    vertical.setMax(next.size() * rowHeight());
    vertical.setValue(Math.floor(position * next.size()) * rowHeight());
    horizontal.setValue(0);
    atEnd = true;
    requestLayout();
  }

  double position() {
    return vertical.getValue() / rowHeight() / Math.max(1, rows.size());
  }

  void setFollowsEnd(boolean follows) {
    followsEnd = follows;
    atEnd = true;
    requestLayout();
  }

  Selection selection() {
    return selection;
  }

  void select(Selection next) {
    selection = next;
    requestLayout();
  }

  int rowsInView() {
    return Math.max(1, (int) ((getHeight() - 2 * MARGIN) / rowHeight()));
  }

  void scrollRows(int count) {
    move(vertical, count * rowHeight());
  }

  void scrollColumns(int count) {
    move(horizontal, count * columnWidth());
  }

  void bringIntoView(int row) {
    double top = row * rowHeight();
    double lowest = top - (rowsInView() - 1) * rowHeight();
    move(vertical, Math.clamp(vertical.getValue(), lowest, top) - vertical.getValue());
  }

  Selection.Place placeAt(double x, double y) {
    double offset = (y - MARGIN + vertical.getValue()) / rowHeight();
    int row = (int) Math.max(0, offset);
    if (row >= rows.size() || nodes.isEmpty()) {
      return Selection.Place.endOf(Math.max(0, rows.size() - 1));
    }
    if (y < 0 || y > getHeight()) {
      return y < 0 ? new Selection.Place(row, 0) : Selection.Place.endOf(row);
    }
    RowNode node = nodes.get(row % nodes.size());
    return new Selection.Place(row, node.columnAt(x - node.getLayoutX()));
  }

  double heightOf(int rowCount) {
    return rowCount * rowHeight() + 2 * MARGIN;
  }

  @Override
  protected double computePrefWidth(double height) {
    return 40 * columnWidth();
  }

  @Override
  protected void layoutChildren() {
    arranging = true;
    clip.setWidth(getWidth());
    clip.setHeight(getHeight());
    if (getWidth() > 0) {
      columns.set(Math.max(FEWEST_COLUMNS, (int) ((getWidth() - 3 * MARGIN) / columnWidth()) - 1));
    }
    fit(vertical, heightOf(rows.size()), getHeight());
    if (followsEnd && atEnd) {
      vertical.setValue(vertical.getMax());
    }
    fit(horizontal, arrangeRows() + 2 * MARGIN, getWidth());
    vertical.resizeRelocate(getWidth() - BAR, 0, BAR, getHeight());
    horizontal.resizeRelocate(0, getHeight() - BAR, getWidth() - BAR, BAR);
    arranging = false;
  }

  /** Returns the width of the widest row in view. */
  private double arrangeRows() {
    double height = rowHeight();
    while (nodes.size() < Math.min(rows.size(), rowsInView() + 4)) {
      nodes.add(new RowNode());
      getChildren().addFirst(nodes.getLast());
    }
    int first = (int) Math.max(0, (vertical.getValue() - MARGIN) / height);
    double widest = horizontal.getValue() > 0 ? horizontal.getValue() + getWidth() - 2 * MARGIN : 0;
    for (int index = first; index < first + nodes.size(); index++) {
      RowNode node = nodes.get(index % nodes.size());
      Row row = index < rows.size() ? rows.peek(index) : Row.EMPTY;
      double hang = row.hang() * columnWidth();
      widest = Math.max(widest, hang + node.show(row, index, selection, height));
      node.relocate(
          snapPositionX(MARGIN + hang - horizontal.getValue()),
          snapPositionY(MARGIN + index * height - vertical.getValue()));
    }
    return widest;
  }

  private void fit(ScrollBar bar, double content, double room) {
    double hidden = Math.max(0, content - room);
    bar.setMax(hidden);
    bar.setValue(Math.min(bar.getValue(), hidden));
    bar.setVisibleAmount(hidden * room / content);
    bar.setUnitIncrement(rowHeight());
    bar.setBlockIncrement(room);
    bar.setVisible(hidden >= 1);
  }

  private void scrolled() {
    if (!arranging) {
      atEnd = vertical.getValue() >= vertical.getMax() - 1;
      requestLayout();
    }
  }

  /** At either end the wheel goes on to the pane around this one. */
  private void scroll(ScrollEvent event) {
    boolean movedDown = move(vertical, -event.getDeltaY());
    boolean movedAcross = move(horizontal, -event.getDeltaX());
    if (movedDown || movedAcross) {
      event.consume();
    }
  }

  private static boolean move(ScrollBar bar, double distance) {
    double before = bar.getValue();
    bar.setValue(Math.clamp(before + distance, 0, bar.getMax()));
    return bar.getValue() != before;
  }

  private double rowHeight() {
    return Math.ceil(ruler.getLayoutBounds().getHeight()) + 2;
  }

  private double columnWidth() {
    return ruler.getLayoutBounds().getWidth() / ruler.getText().length();
  }
}

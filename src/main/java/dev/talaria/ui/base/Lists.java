package dev.talaria.ui.base;

import javafx.scene.control.IndexedCell;
import javafx.scene.control.ListView;
import javafx.scene.control.skin.VirtualFlow;

/** What a list view lacks. */
public final class Lists {
  /** A flow scrolls by estimated heights, and shifts its rows as it learns the true ones. */
  private static final int SETTLING_FRAMES = 5;

  private Lists() {}

  /**
   * Brings all of the selected row into view. Unlike {@link ListView#scrollTo(int)}, it moves no
   * further.
   */
  public static void reveal(ListView<?> list, int row) {
    // The flow exists only once the list has been shown.
    if (list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow && flow.getHeight() > 0) {
      list.layout(); // It must know of rows that have just come.
      flow.scrollTo(row);
      uncover(flow, row, SETTLING_FRAMES);
    } else {
      list.scrollTo(Math.max(0, row - 3));
    }
  }

  private static void uncover(VirtualFlow<?> flow, int row, int frames) {
    IndexedCell<?> cell = flow.getVisibleCell(row);
    if (cell != null && cell.isSelected()) {
      double below = cell.getLayoutY() + cell.getHeight() - flow.getHeight();
      flow.scrollPixels(Math.min(cell.getLayoutY(), Math.max(0, below)));
    }
    if (frames > 0) {
      Fx.later(() -> uncover(flow, row, frames - 1));
    }
  }
}

package dev.talaria.ui.traffic;

import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Which rows of a {@link RowList} are selected. A range of a million costs no more than a blink.
 */
final class RowSelection {
  private final BitSet rows = new BitSet();
  private final Runnable changed;
  private int anchor = -1;
  private int lead = -1;

  RowSelection(Runnable changed) {
    this.changed = changed;
  }

  /** The row that the keys move from, or -1. */
  int lead() {
    return lead;
  }

  /** The row to tell more about: the lead if it is selected, else the last that is, or -1. */
  int chosen() {
    return contains(lead) ? lead : rows.length() - 1;
  }

  boolean contains(int row) {
    return row >= 0 && rows.get(row);
  }

  int count() {
    return rows.cardinality();
  }

  IntStream rows() {
    return rows.stream();
  }

  void clear() {
    rows.clear();
    moveTo(-1);
  }

  void only(int row) {
    rows.clear();
    toggle(row);
  }

  void toggle(int row) {
    rows.flip(row);
    moveTo(row);
  }

  /** Moves the lead and selects nothing. */
  void moveTo(int row) {
    anchor = row;
    lead = row;
    changed.run();
  }

  /** Selects from where the selection began. */
  void extendTo(int row) {
    anchor = anchor < 0 ? row : anchor;
    lead = row;
    rows.clear();
    rows.set(Math.min(anchor, row), Math.max(anchor, row) + 1);
    changed.run();
  }

  void all(int size) {
    rows.set(0, size);
    changed.run();
  }
}

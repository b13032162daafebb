package dev.talaria.ui.viewer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.control.IndexRange;

/** The selected part of some {@link Rows}: from where selecting began to where it is now. */
record Selection(Place anchor, Place caret) {
  static final Selection NONE = at(new Place(0, 0));

  /** A place between two characters. The column may lie past the row's end. */
  record Place(int row, int column) {
    static Place endOf(int row) {
      return new Place(row, Integer.MAX_VALUE);
    }

    boolean isBefore(Place other) {
      return row != other.row ? row < other.row : column < other.column;
    }
  }

  static Selection at(Place place) {
    return new Selection(place, place);
  }

  static Selection all(Rows rows) {
    return new Selection(new Place(0, 0), Place.endOf(Math.max(0, rows.size() - 1)));
  }

  static Selection word(Place place, String text) {
    int from = Math.min(place.column(), text.length());
    int to = from;
    while (from > 0 && isWordPart(text.charAt(from - 1))) {
      from--;
    }
    while (to < text.length() && isWordPart(text.charAt(to))) {
      to++;
    }
    return new Selection(new Place(place.row(), from), new Place(place.row(), to));
  }

  /** Finds a text in any letter case, from a place on and round again. It may block. */
  static Optional<Selection> find(
      Rows rows, String wanted, Place from, boolean forward, BooleanSupplier going) {
    Pattern pattern =
        Pattern.compile(wanted, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    int size = rows.size();
    for (int step = 0; step <= size && size > 0 && going.getAsBoolean(); step++) {
      int index = Math.floorMod(from.row() + (forward ? step : -step), size);
      List<Selection> found = matches(rows, index, pattern, wanted.length());
      for (Selection match : forward ? found : found.reversed()) {
        if (step > 0 || (forward ? !match.start().isBefore(from) : match.start().isBefore(from))) {
          return Optional.of(match);
        }
      }
    }
    return Optional.empty();
  }

  /** The matches that start in a row, though they may end in the rows that continue it. */
  private static List<Selection> matches(Rows rows, int index, Pattern pattern, int length) {
    Row row = rows.read(index);
    StringBuilder text = new StringBuilder(row.text());
    List<Integer> ends = new ArrayList<>(List.of(text.length()));
    while (row.wraps() && text.length() < ends.getFirst() + length) {
      row = rows.read(index + ends.size());
      ends.add(text.append(row.text()).length());
    }
    List<Selection> found = new ArrayList<>();
    for (Matcher match = pattern.matcher(text); match.find() && match.start() < ends.getFirst(); ) {
      int last = 0;
      while (ends.get(last) < match.end()) {
        last++;
      }
      Place end = new Place(index + last, match.end() - (last == 0 ? 0 : ends.get(last - 1)));
      found.add(new Selection(new Place(index, match.start()), end));
    }
    return found;
  }

  Place start() {
    return anchor.isBefore(caret) ? anchor : caret;
  }

  Place end() {
    return anchor.isBefore(caret) ? caret : anchor;
  }

  boolean isEmpty() {
    return anchor.equals(caret);
  }

  /** The columns selected in a row of this length. */
  IndexRange within(int row, int length) {
    if (row < start().row() || row > end().row()) {
      return new IndexRange(0, 0);
    }
    return new IndexRange(
        row == start().row() ? Math.min(start().column(), length) : 0,
        row == end().row() ? Math.min(end().column(), length) : length);
  }

  /** The selected text, with wrapped lines joined again. It may block. */
  String text(Rows rows) {
    StringBuilder text = new StringBuilder();
    for (int index = start().row(); index <= end().row() && index < rows.size(); index++) {
      Row row = rows.read(index);
      String whole = row.text();
      IndexRange range = within(index, whole.length());
      text.append(whole, range.getStart(), range.getEnd());
      if (index < end().row() && !row.wraps()) {
        text.append('\n');
      }
    }
    return text.toString();
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '-';
  }
}

package dev.talaria.ui.viewer;

import java.util.List;

/** Walks through a text one row at a time, wrapping long lines and indenting JSON if asked. */
final class RowCutter {
  private static final int TAB = 4;
  private static final int LONGEST_KEY = 200;

  private final Source source;
  private final Syntax syntax;
  private final int columns;
  private int at;
  private int depth;
  private boolean inString;
  private boolean wraps;

  /** The state between two rows, from which cutting can go on. */
  record Mark(int at, int depth, boolean inString, boolean wraps) {
    static final Mark START = new Mark(0, 0, false, false);
  }

  RowCutter(Source source, Syntax syntax, int columns, Mark from) {
    this.source = source;
    this.syntax = syntax;
    this.columns = columns;
    at = from.at();
    depth = from.depth();
    inString = from.inString();
    wraps = from.wraps();
  }

  Mark mark() {
    return new Mark(at, depth, inString, wraps);
  }

  boolean hasNext() {
    return at < source.length();
  }

  /** Moves past one row. */
  void skip() {
    switch (syntax) {
      case PLAIN -> skipWords();
      case JSON -> skipJson(columns, false);
      case INDENTED_JSON -> skipJson(columns - indent() - 1, true);
    }
  }

  /** Moves past one row and returns it. */
  Row next() {
    Mark from = mark();
    int indent = syntax == Syntax.INDENTED_JSON ? indent() : 0;
    skip();
    String text = source.slice(from.at(), at);
    if (text.endsWith("\n")) {
      text = text.substring(0, text.length() - (text.endsWith("\r\n") ? 2 : 1));
    }
    List<Row.Span> spans =
        switch (syntax) {
          case PLAIN -> List.of(new Row.Span(text, ""));
          case JSON -> JsonColours.spans(text, from.inString());
          case INDENTED_JSON ->
              JsonColours.respaced(text, from.inString(), from.wraps() ? 0 : indent);
        };
    return new Row(
        syntax != Syntax.PLAIN && endsWithinKey() ? JsonColours.endingInKey(spans) : spans,
        wraps,
        from.wraps() ? indent : 0);
  }

  /** Only its colon tells a key from a string, and that may be on a later row. */
  private boolean endsWithinKey() {
    if (!wraps) {
      return false;
    }
    int end = Math.min(source.length(), at + LONGEST_KEY);
    int next = at;
    for (boolean open = inString; open && next < end; next++) {
      open = source.unit(next) != '"';
      next += source.unit(next) == '\\' ? 1 : 0;
    }
    return next < end && source.unit(next) == ':';
  }

  private int indent() {
    int level = wraps ? depth + 1 : isClosing(source.unit(at)) ? depth - 1 : depth;
    return Math.clamp(2L * level, 0, columns / 2);
  }

  private void skipWords() {
    int start = at;
    int afterSpace = start;
    wraps = false;
    for (int used = 0; hasNext(); at++) {
      int unit = source.unit(at);
      if (unit == '\n') {
        at++;
        return;
      }
      used += unit == '\t' ? TAB : unit == '\r' && endsLine(at + 1) ? 0 : source.width(at);
      if (used > columns) {
        at = afterSpace > start + columns / 2 ? afterSpace : at;
        wraps = true;
        return;
      }
      afterSpace = unit == ' ' ? at + 1 : afterSpace;
    }
  }

  private boolean endsLine(int offset) {
    return offset < source.length() && source.unit(offset) == '\n';
  }

  private void skipJson(int room, boolean indented) {
    wraps = false;
    int used = 0;
    while (hasNext()) {
      int unit = source.unit(at);
      if (unit == '\n' && !indented) {
        at++;
        inString = false;
        return;
      }
      used += source.width(at);
      if (used > room) {
        wraps = true;
        return;
      }
      at++;
      if (inString) {
        inString = unit != '"';
        if (unit == '\\' && hasNext() && source.unit(at) > ' ' && source.unit(at) < 0x7f) {
          at++;
          used++;
        }
      } else {
        inString = unit == '"';
      }
      if (indented && !inString && breaksAfter(unit)) {
        return;
      }
    }
  }

  private boolean breaksAfter(int unit) {
    boolean opening = unit == '{' || unit == '[';
    depth += opening ? 1 : isClosing(unit) ? -1 : 0;
    int next = at;
    while (next < source.length() && next - at < 4096 && source.unit(next) <= ' ') {
      next++;
    }
    boolean closing = next < source.length() && isClosing(source.unit(next));
    boolean breaks = unit == ',' || opening != closing;
    if (breaks || opening) {
      at = next;
    }
    return breaks;
  }

  private static boolean isClosing(int unit) {
    return unit == '}' || unit == ']';
  }
}

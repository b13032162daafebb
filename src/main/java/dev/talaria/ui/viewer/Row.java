package dev.talaria.ui.viewer;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One row of a {@link TextView}.
 *
 * @param wraps whether the next row goes on with the same line
 * @param hang the columns by which it is drawn to the right; a copy does not have them
 */
public record Row(List<Span> spans, boolean wraps, int hang) {
  public static final Row EMPTY = new Row(List.of(), false);

  /** A run of text, with style classes separated by spaces. */
  public record Span(String text, String style) {}

  public Row(List<Span> spans, boolean wraps) {
    this(spans, wraps, 0);
  }

  public String text() {
    return spans.stream().map(Span::text).collect(Collectors.joining());
  }
}

package dev.talaria.ui.viewer;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One row of a {@link TextView}.
 *
 * @param wraps whether the next row goes on with the same line
 */
public record Row(List<Span> spans, boolean wraps) {
  public static final Row EMPTY = new Row(List.of(), false);

  /** A run of text, with style classes separated by spaces. */
  public record Span(String text, String style) {}

  public static Row plain(String text) {
    return new Row(List.of(new Span(text, "")), false);
  }

  public String text() {
    return spans.stream().map(Span::text).collect(Collectors.joining());
  }
}

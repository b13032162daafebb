package dev.talaria.ui.traffic;

import dev.talaria.text.Escapes;
import dev.talaria.ui.viewer.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns terminal output into styled rows. Colours become the nearest of eight that both themes can
 * show, and every other escape sequence is dropped. A colour lasts from one line to the next.
 */
final class Ansi {
  private static final List<String> COLOURS =
      List.of("grey", "red", "green", "yellow", "blue", "magenta", "cyan", "");
  private static final int MOST_SPANS = 200;

  private String colour = "";
  private final Set<String> effects = new TreeSet<>();

  Row row(String line) {
    List<Row.Span> spans = new ArrayList<>();
    Matcher escape = Escapes.SEQUENCE.matcher(line);
    int from = 0;
    while (spans.size() < MOST_SPANS && escape.find()) {
      add(spans, line.substring(from, escape.start()));
      if ("m".equals(escape.group(2))) {
        apply(escape.group(1));
      }
      from = escape.end();
    }
    add(spans, Escapes.strip(line.substring(from)));
    return new Row(spans, false);
  }

  private void add(List<Row.Span> spans, String text) {
    if (!text.isEmpty()) {
      String style =
          Stream.concat(Stream.of(colour), effects.stream())
              .filter(name -> !name.isEmpty())
              .map(name -> "ansi-" + name)
              .collect(Collectors.joining(" "));
      spans.add(new Row.Span(text, style));
    }
  }

  private void apply(String parameters) {
    Iterator<Integer> codes =
        Arrays.stream(parameters.replace("::", ":").split("[;:]", -1))
            .map(code -> code.matches("\\d{1,3}") ? Integer.parseInt(code) : 0)
            .iterator();
    while (codes.hasNext()) {
      int code = codes.next();
      switch (code) {
        case 0 -> {
          colour = "";
          effects.clear();
        }
        case 1 -> effects.add("bold");
        case 2 -> effects.add("dim");
        case 3 -> effects.add("italic");
        case 4 -> effects.add("underline");
        case 22 -> effects.removeAll(Set.of("bold", "dim"));
        case 23 -> effects.remove("italic");
        case 24 -> effects.remove("underline");
        case 30, 31, 32, 33, 34, 35, 36, 37, 90, 91, 92, 93, 94, 95, 96, 97 ->
            colour = COLOURS.get(code % 10);
        case 38 -> colour = extended(codes);
        case 39 -> colour = "";
        case 48, 58 -> extended(codes);
        default -> {}
      }
    }
  }

  /** Reads the rest of a colour given as one of 256, or as red, green and blue. */
  private static String extended(Iterator<Integer> codes) {
    if (next(codes) == 2) {
      return nearest(next(codes), next(codes), next(codes));
    }
    int index = next(codes);
    if (index < 16) {
      return COLOURS.get(index % 8);
    }
    int cube = index - 16;
    return index >= 232 ? "grey" : nearest(cube / 36, cube / 6 % 6, cube % 6);
  }

  private static String nearest(int red, int green, int blue) {
    int half = Math.max(red, Math.max(green, blue)) / 2;
    return COLOURS.get((red > half ? 1 : 0) + (green > half ? 2 : 0) + (blue > half ? 4 : 0));
  }

  private static int next(Iterator<Integer> codes) {
    return codes.hasNext() ? codes.next() : 0;
  }
}

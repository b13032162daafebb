package dev.talaria.ui.viewer;

import java.util.ArrayList;
import java.util.List;

/** Splits JSON, or any piece of it, into coloured runs. It accepts text that is not JSON. */
final class JsonColours {
  private static final String DELIMITERS = "{}[],: \t\r\n";

  private JsonColours() {}

  /** With {@code inString}, the text starts in the middle of a string. */
  static List<Row.Span> spans(String text, boolean inString) {
    List<Row.Span> spans = new ArrayList<>();
    int from = 0;
    while (from < text.length()) {
      boolean resumed = inString && from == 0;
      int to;
      String style;
      if (resumed || text.charAt(from) == '"') {
        to = endOfString(text, resumed ? from : from + 1);
        style = precedesColon(text, to) ? "json-key" : "json-string";
      } else {
        boolean delimiter = isDelimiter(text.charAt(from));
        to = from + 1;
        while (to < text.length()
            && text.charAt(to) != '"'
            && isDelimiter(text.charAt(to)) == delimiter) {
          to++;
        }
        style = delimiter ? "json-punctuation" : wordStyle(text.substring(from, to));
      }
      spans.add(new Row.Span(text.substring(from, to), style));
      from = to;
    }
    return spans;
  }

  /** Colours a row of indented JSON, whose only space between tokens follows a colon. */
  static List<Row.Span> respaced(String text, boolean inString, int indent) {
    List<Row.Span> spans = new ArrayList<>();
    spans.add(new Row.Span(" ".repeat(indent), ""));
    for (Row.Span span : spans(text, inString)) {
      spans.add(
          span.style().equals("json-punctuation")
              ? new Row.Span(withoutSpace(span.text()).replace(":", ": "), span.style())
              : span);
    }
    return spans;
  }

  /** Recolours a string at the end of a row as a key. */
  static List<Row.Span> endingInKey(List<Row.Span> spans) {
    List<Row.Span> mended = new ArrayList<>(spans);
    if (!mended.isEmpty() && mended.getLast().style().equals("json-string")) {
      mended.add(new Row.Span(mended.removeLast().text(), "json-key"));
    }
    return mended;
  }

  private static String withoutSpace(String punctuation) {
    StringBuilder kept = new StringBuilder();
    punctuation.chars().filter(c -> c > ' ').forEach(kept::appendCodePoint);
    return kept.toString();
  }

  private static int endOfString(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) != '"' && text.charAt(at) != '\n') {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return Math.min(at + 1, text.length());
  }

  private static boolean precedesColon(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
    return at < text.length() && text.charAt(at) == ':';
  }

  private static boolean isDelimiter(char c) {
    return DELIMITERS.indexOf(c) >= 0;
  }

  private static String wordStyle(String word) {
    return switch (word) {
      case "true", "false", "null" -> "json-literal";
      default -> word.charAt(0) == '-' || Character.isDigit(word.charAt(0)) ? "json-number" : "";
    };
  }
}

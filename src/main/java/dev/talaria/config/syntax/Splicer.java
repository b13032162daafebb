package dev.talaria.config.syntax;

import dev.talaria.config.syntax.Node.Member;
import dev.talaria.store.FileProblem;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Makes one small change to a text and returns the new text. This class changes what stands in
 * brackets, which all three formats have; its subclasses add their own layouts.
 */
class Splicer {
  final Source source;
  final Format format;
  final Node root;
  final String text;
  final String newline;

  /** The place of a list's item, or of a map's key with its value. */
  private record Span(int start, int end) {}

  Splicer(Source source, Format format, Node root) {
    this.source = source;
    this.format = format;
    this.root = root;
    this.text = source.text();
    this.newline = source.lineEnd();
  }

  /** Adds a key to the map at {@code path}. */
  String insert(List<String> path, String key, JsonNode value) throws FileProblem {
    Node map = root.get(path);
    return insertAt(map, spans(map).size(), Literals.pair(format, key, value));
  }

  String replace(List<String> path, Member member, JsonNode value) throws FileProblem {
    return replace(member.value(), value);
  }

  String replace(Node old, JsonNode value) {
    return splice(old.start(), old.end(), Literals.inline(format, value));
  }

  String remove(List<String> path, Member member) throws FileProblem {
    Node map = root.get(path);
    return removeAt(map, spans(map).indexOf(new Span(member.start(), member.value().end())));
  }

  String rename(List<String> path, Member member, String key) throws FileProblem {
    return splice(member.start(), member.keyEnd(), Literals.key(format, key));
  }

  String insertItem(Node list, int index, JsonNode value) {
    return insertAt(list, index, Literals.inline(format, value));
  }

  String removeItem(Node list, int index) {
    return removeAt(list, index);
  }

  /** Puts an item among the others, on a line of its own if they have theirs. */
  final String insertAt(Node collection, int index, String item) {
    List<Span> spans = spans(collection);
    if (spans.isEmpty()) {
      return splice(collection.end() - 1, collection.end() - 1, item);
    }
    Span neighbour = spans.get(Math.min(index, spans.size() - 1));
    String gap = startsLine(neighbour.start) ? newline + indentAt(neighbour.start) : " ";
    if (index < spans.size()) {
      return splice(neighbour.start, neighbour.start, item + "," + gap);
    }
    int comma = commaAfter(neighbour.end);
    int lineEnd = restOfLine(comma < 0 ? neighbour.end : comma + 1);
    if (lineEnd < 0 || !startsLine(neighbour.start)) {
      return splice(neighbour.end, neighbour.end, "," + gap + item);
    }
    String remark = text.substring(neighbour.end, lineEnd);
    return splice(
        neighbour.end, lineEnd, comma < 0 ? "," + remark + gap + item : remark + gap + item + ",");
  }

  /** Undoes {@link #insertAt}. */
  private String removeAt(Node collection, int index) {
    List<Span> spans = spans(collection);
    if (index < 0) {
      return text;
    }
    Span span = spans.get(index);
    int comma = commaAfter(span.end);
    int after = comma < 0 ? span.end : comma + 1;
    boolean bracketed = collection.style() == Node.Style.INLINE;
    if (bracketed
        && spans.size() == 1
        && text.charAt(collection.start()) != '&'
        && text.substring(collection.start() + 1, span.start).isBlank()
        && text.substring(after, collection.end() - 1).isBlank()) {
      return splice(collection.start() + 1, collection.end() - 1, "");
    }
    int before = index == 0 ? -1 : commaAfter(spans.get(index - 1).end);
    Span gone;
    if (startsLine(span.start) && restOfLine(after) >= 0) {
      gone = lines(span.start, restOfLine(after));
    } else if (index > 0
        && text.substring(spans.get(index - 1).end, span.start).strip().equals(",")) {
      return splice(spans.get(index - 1).end, span.end, "");
    } else {
      gone = new Span(span.start, text.startsWith(" ", after) ? after + 1 : after);
    }
    return comma < 0 && before >= 0
        ? splice(before, gone.end, text.substring(before + 1, gone.start))
        : splice(gone.start, gone.end, "");
  }

  private static List<Span> spans(Node collection) {
    return collection.isList()
        ? collection.items().stream().map(item -> new Span(item.start(), item.end())).toList()
        : collection.members().stream()
            .filter(member -> !member.merged())
            .map(member -> new Span(member.start(), member.value().end()))
            .toList();
  }

  private int commaAfter(int offset) {
    int at = offset;
    while (at < text.length()
        && (Character.isWhitespace(text.charAt(at)) || skipComment(at) > at)) {
      at = Math.max(at + 1, skipComment(at));
    }
    return text.startsWith(",", at) ? at : -1;
  }

  /** The end of the line, if only a comment stands between here and there; else -1. */
  private int restOfLine(int offset) {
    int at = offset;
    while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
      if (!Character.isWhitespace(text.charAt(at)) && skipComment(at) == at) {
        return -1;
      }
      at = Math.max(at + 1, skipComment(at));
    }
    return at;
  }

  private int skipComment(int at) {
    if (text.startsWith(format == Format.JSON ? "//" : "#", at)) {
      return source.endOfLine(at);
    }
    return format == Format.JSON && text.startsWith("/*", at) ? text.indexOf("*/", at + 2) + 2 : at;
  }

  final String splice(int start, int end, String replacement) {
    return text.substring(0, start) + replacement + text.substring(end);
  }

  /** Adds lines at the end of the text. */
  final String append(String lines) {
    boolean ended = text.isEmpty() || text.endsWith("\n") || text.endsWith("\r");
    return ended ? text + lines + newline : text + newline + lines;
  }

  /** Removes the lines from one offset to another. */
  final String withoutLines(int from, int to) {
    Span lines = lines(from, to);
    return splice(lines.start, lines.end, "");
  }

  private Span lines(int from, int to) {
    int start = source.startOfLine(from);
    int end = source.endOfLine(to);
    return end < text.length()
        ? new Span(start, nextLine(end))
        : new Span(endOfPreviousLine(start), end);
  }

  final int nextLine(int lineEnd) {
    return Math.min(text.length(), lineEnd + (text.startsWith("\r\n", lineEnd) ? 2 : 1));
  }

  final int endOfPreviousLine(int lineStart) {
    return Math.max(0, lineStart - (text.startsWith("\r\n", lineStart - 2) ? 2 : 1));
  }

  final boolean startsLine(int offset) {
    return text.substring(source.startOfLine(offset), offset).isBlank();
  }

  /** The white space that starts the line of an offset. */
  final String indentAt(int offset) {
    String line = text.substring(source.startOfLine(offset), source.endOfLine(offset));
    return line.substring(0, line.length() - line.stripLeading().length());
  }

  /** One level of the file's own indentation. */
  final String indentStep() {
    return Stream.concat(Stream.of(root), root.members().stream().map(Member::value))
        .flatMap(map -> map.members().stream())
        .filter(member -> startsLine(member.start()))
        .map(member -> indentAt(member.start()))
        .filter(indent -> !indent.isEmpty())
        .findFirst()
        .orElse("  ");
  }
}

package dev.talaria.config.syntax;

import dev.talaria.config.syntax.Node.Kind;
import dev.talaria.config.syntax.Node.Member;
import dev.talaria.config.syntax.Node.Style;
import dev.talaria.store.FileProblem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads TOML. Jackson's reader gives no positions, which findings and edits need. */
final class TomlReader {
  private static final Pattern BARE_KEY = Pattern.compile("[\\w-]+");
  private static final Pattern WORD = Pattern.compile("[\\w.:+-]+( \\d\\d:[\\w.:+-]+)?");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(inf|nan|0[xob][\\w]+|\\d[\\d_]*(\\.[\\d_]+)?([eE][-+]?[\\d_]+)?)");

  /**
   * A table's header, or a key with its value.
   *
   * @param table the table that the header opens, or that the key stands in
   * @param path the whole path, from the root
   */
  record Statement(
      boolean header, List<String> table, List<String> path, int start, int keyEnd, int end) {}

  /** A table that later lines may still add to. */
  private static final class Table {
    final List<Supplier<Member>> members = new ArrayList<>();
    final Map<String, Table> tables = new HashMap<>();
    boolean declared;

    Table open(String key, int start, int end) {
      Table table = new Table();
      tables.put(key, table);
      members.add(() -> new Member(key, start, end, table.node(Style.BLOCK, start, end), false));
      return table;
    }

    Table descend(List<String> path, int start, int end) {
      Table table = this;
      for (String key : path) {
        Table known = table.tables.get(key);
        table = known == null ? table.open(key, start, end) : known;
      }
      return table;
    }

    Node node(Style style, int start, int end) {
      return Node.map(members.stream().map(Supplier::get).toList(), style, start, end);
    }
  }

  private final Source source;
  private final String text;
  private final List<Statement> statements = new ArrayList<>();
  private int at;

  TomlReader(Source source) {
    this.source = source;
    this.text = source.text();
  }

  /** The statements that {@link #document()} met, in order. */
  List<Statement> statements() {
    return statements;
  }

  Node document() throws FileProblem {
    Table root = new Table();
    Table table = root;
    List<String> tablePath = List.of();
    for (skipBlank(); at < text.length(); skipBlank()) {
      int start = at;
      if (take("[")) {
        boolean repeated = take("[");
        tablePath = key();
        expect(repeated ? "]]" : "]");
        table = declare(root, tablePath, start);
        statements.add(new Statement(true, tablePath, tablePath, start, at, at));
      } else {
        List<String> path = KeyPaths.plus(tablePath, key());
        int keyEnd = at;
        at = start;
        pair(table, 0);
        statements.add(new Statement(false, tablePath, path, start, keyEnd, at));
      }
      skipSpaces();
      if (at < text.length() && "#\r\n".indexOf(text.charAt(at)) < 0) {
        throw source.problem(at, "the line goes on after its value. Check its quotes.");
      }
    }
    return root.node(Style.BLOCK, 0, text.length());
  }

  /** A table that is declared again becomes a duplicate member, which the caller may report. */
  private Table declare(Table root, List<String> path, int start) {
    Table table = root.descend(path, start, at);
    if (table.declared) {
      table = root.descend(KeyPaths.parent(path), start, at).open(path.getLast(), start, at);
    }
    table.declared = true;
    return table;
  }

  private void pair(Table table, int depth) throws FileProblem {
    int start = at;
    List<String> path = key();
    int keyEnd = at;
    expect("=");
    skipSpaces();
    Member member = new Member(path.getLast(), start, keyEnd, value(depth + path.size()), false);
    table.descend(KeyPaths.parent(path), start, keyEnd).members.add(() -> member);
  }

  private List<String> key() throws FileProblem {
    List<String> path = new ArrayList<>();
    do {
      skipSpaces();
      path.add(atQuote() ? string() : match(BARE_KEY, "a key is missing here."));
      skipSpaces();
    } while (take("."));
    if (path.size() > Format.MAX_DEPTH) {
      throw source.problem(at, Format.TOO_DEEP);
    }
    return path;
  }

  private Node value(int depth) throws FileProblem {
    int start = at;
    if (depth > Format.MAX_DEPTH) {
      throw source.problem(at, Format.TOO_DEEP);
    }
    if (atQuote()) {
      return Node.scalar(Kind.STRING, string(), start, at);
    }
    if (take("[")) {
      List<Node> items = new ArrayList<>();
      while (more("]", items.isEmpty())) {
        items.add(value(depth + 1));
      }
      return Node.list(items, Style.INLINE, start, at);
    }
    if (take("{")) {
      Table table = new Table();
      while (more("}", table.members.isEmpty())) {
        pair(table, depth);
      }
      return table.node(Style.INLINE, start, at);
    }
    String unquoted = "a value is missing, or is text without its quotes.";
    String word = match(WORD, unquoted);
    if (word.equals("true") || word.equals("false")) {
      return Node.scalar(Kind.BOOLEAN, word, start, at);
    }
    if (word.matches("(\\d{4}-\\d\\d-|\\d\\d:)\\d\\d.*")) {
      return Node.scalar(Kind.DATE, word, start, at);
    }
    if (!NUMBER.matcher(word).matches()) {
      throw source.problem(start, unquoted);
    }
    return Node.scalar(Kind.NUMBER, word, start, at);
  }

  /** Steps to a collection's next item, or past its end. */
  private boolean more(String close, boolean first) throws FileProblem {
    skipBlank();
    if (!first && !take(",") && !text.startsWith(close, at)) {
      throw source.problem(at, "a comma or " + close + " is missing before this.");
    }
    skipBlank();
    return !take(close);
  }

  private String string() throws FileProblem {
    int start = at;
    String quote = text.substring(at, at + 1);
    boolean multiline = take(quote.repeat(3));
    String close = multiline ? quote.repeat(3) : quote;
    at += multiline ? (text.startsWith("\r\n", at) ? 2 : text.startsWith("\n", at) ? 1 : 0) : 1;
    StringBuilder content = new StringBuilder();
    while (!text.startsWith(close, at) || (multiline && text.startsWith(close, at + 1))) {
      if (at >= text.length() || (!multiline && text.charAt(at) == '\n')) {
        throw source.problem(start, "a string has no closing quote.");
      }
      char c = text.charAt(at++);
      if (c == '\\' && quote.equals("\"") && at < text.length()) {
        escape(content);
      } else if (c != '\r') {
        content.append(c);
      }
    }
    at += close.length();
    return content.toString();
  }

  private void escape(StringBuilder content) throws FileProblem {
    char c = text.charAt(at++);
    int simple = "btnfre\"\\".indexOf(c);
    int digits = c == 'x' ? 2 : c == 'u' ? 4 : c == 'U' ? 8 : 0;
    String hex = text.substring(at, Math.min(at + digits, text.length()));
    if (simple >= 0) {
      content.append("\b\t\n\f\r\033\"\\".charAt(simple));
    } else if (Character.isWhitespace(c)) {
      while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
        at++;
      }
    } else if (hex.matches("\\p{XDigit}+") && Long.parseLong(hex, 16) <= Character.MAX_CODE_POINT) {
      content.appendCodePoint(Integer.parseInt(hex, 16));
      at += hex.length();
    } else {
      throw source.problem(
          at, "a backslash in double quotes starts an escape. Put the path in single quotes.");
    }
  }

  private boolean atQuote() {
    return text.startsWith("\"", at) || text.startsWith("'", at);
  }

  private String match(Pattern pattern, String otherwise) throws FileProblem {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      throw source.problem(at, otherwise);
    }
    at = matcher.end();
    return matcher.group();
  }

  private boolean take(String token) {
    boolean there = text.startsWith(token, at);
    at += there ? token.length() : 0;
    return there;
  }

  private void expect(String token) throws FileProblem {
    if (!take(token)) {
      throw source.problem(at, token + " is missing after the key.");
    }
  }

  private void skipSpaces() {
    while (text.startsWith(" ", at) || text.startsWith("\t", at)) {
      at++;
    }
  }

  private void skipBlank() {
    while (at < text.length() && " \t\r\n#".indexOf(text.charAt(at)) >= 0) {
      at = text.charAt(at) == '#' ? source.endOfLine(at) : at + 1;
    }
  }
}

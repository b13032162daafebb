package dev.talaria.config.syntax;

import dev.talaria.config.syntax.Node.Kind;
import dev.talaria.config.syntax.Node.Member;
import dev.talaria.config.syntax.Node.Style;
import dev.talaria.store.FileProblem;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads JSON as people save it: with comments, trailing commas, or no outer braces. */
final class JsonReader {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  /** What lies deeper than an entry's own keys is checked at once, and parsed when it is used. */
  private static final int LAZY_DEPTH = 3;

  private final Source source;
  private final JsonParser parser;

  /** The parser's offsets less those in the text. */
  private final int shift;

  private JsonReader(Source source, JsonParser parser, int shift) {
    this.source = source;
    this.parser = parser;
    this.shift = shift;
  }

  static Node read(Source source) throws FileProblem {
    String text = source.text();
    boolean braceless = text.startsWith("\"", skipBlank(text, 0));
    Reader document = new StringReader(braceless ? "{" + text + "\n}" : text);
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), document)) {
      return new JsonReader(source, parser, braceless ? 1 : 0).document();
    }
  }

  static Optional<Integer> firstLiberty(Source source, boolean commentsAllowed) {
    JsonFactory strict =
        JsonFactory.builder()
            .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, commentsAllowed)
            .build();
    try (JsonParser parser =
        strict.createParser(ObjectReadContext.empty(), new StringReader(source.text()))) {
      parser.nextToken();
      parser.skipChildren();
      return Optional.empty();
    } catch (JacksonException e) {
      return Optional.ofNullable(e.getLocation())
          .map(place -> Math.clamp(place.getCharOffset(), 0, source.text().length()));
    }
  }

  /** Returns the next offset that is neither white space nor comment. */
  private static int skipBlank(String text, int from) {
    int at = from;
    while (at < text.length()) {
      if (text.startsWith("//", at)) {
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
          at++;
        }
      } else if (text.startsWith("/*", at) && text.indexOf("*/", at + 2) >= 0) {
        at = text.indexOf("*/", at + 2) + 2;
      } else if (Character.isWhitespace(text.charAt(at))) {
        at++;
      } else {
        break;
      }
    }
    return at;
  }

  private Node document() throws FileProblem {
    try {
      if (parser.nextToken() == null) {
        return Node.MISSING;
      }
      Node root = value(0);
      if (parser.nextToken() != null) {
        throw source.problem(start(), "text follows the closing brace. Check that braces pair up.");
      }
      return shift == 0 ? root : Node.map(root.members(), Style.BLOCK, 0, source.text().length());
    } catch (JacksonException e) {
      long offset = e.getLocation() == null ? start() : e.getLocation().getCharOffset() - shift;
      throw source.problem(
          Math.clamp(offset, 0, source.text().stripTrailing().length()),
          explain(String.valueOf(e.getOriginalMessage())));
    }
  }

  private Node value(int depth) throws FileProblem {
    int start = start();
    if (depth > Format.MAX_DEPTH) {
      throw source.problem(start, Format.TOO_DEEP);
    }
    if (depth == LAZY_DEPTH && parser.currentToken().isStructStart()) {
      return skip(start);
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> map(start, depth);
      case START_ARRAY -> list(start, depth);
      case VALUE_STRING -> Node.scalar(Kind.STRING, parser.getString(), start, endOfString(start));
      case VALUE_TRUE, VALUE_FALSE -> word(Kind.BOOLEAN, start);
      case VALUE_NULL -> word(Kind.NULL, start);
      default -> word(Kind.NUMBER, start);
    };
  }

  private Node skip(int start) throws FileProblem {
    boolean map = parser.currentToken() == JsonToken.START_OBJECT;
    for (int open = 1; open > 0; ) {
      JsonToken token = parser.nextToken();
      if (token.isStructEnd()) {
        open--;
      } else if (LAZY_DEPTH + open > Format.MAX_DEPTH) {
        throw source.problem(start(), Format.TOO_DEEP);
      } else if (token.isStructStart()) {
        open++;
      }
    }
    return unread(source, map, start, end());
  }

  private static Node unread(Source source, boolean map, int start, int end) {
    List<Member> members = map ? new Unread<>(() -> part(source, start, end).members()) : List.of();
    List<Node> items = map ? List.of() : new Unread<>(() -> part(source, start, end).items());
    return new Node(map ? Kind.MAP : Kind.LIST, "", members, items, Style.INLINE, start, end);
  }

  private static Node part(Source source, int start, int end) {
    try (JsonParser parser =
        FACTORY.createParser(ObjectReadContext.empty(), source.text().substring(start, end))) {
      parser.nextToken();
      return new JsonReader(source, parser, -start).value(0);
    } catch (FileProblem e) {
      throw new IllegalStateException("It was checked when it was skipped", e);
    }
  }

  private Node word(Kind kind, int start) {
    return Node.scalar(kind, parser.getString(), start, start + parser.getString().length());
  }

  private Node map(int start, int depth) throws FileProblem {
    List<Member> members = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      int keyStart = start();
      parser.nextToken();
      members.add(new Member(key, keyStart, endOfString(keyStart), value(depth + 1), false));
    }
    return Node.map(members, Style.INLINE, start, end());
  }

  private Node list(int start, int depth) throws FileProblem {
    List<Node> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(depth + 1));
    }
    return Node.list(items, Style.INLINE, start, end());
  }

  private int start() {
    return (int) parser.currentTokenLocation().getCharOffset() - shift;
  }

  private int end() {
    return (int) parser.currentLocation().getCharOffset() - shift;
  }

  private int endOfString(int quote) {
    int at = quote + 1;
    while (at < source.text().length() && source.text().charAt(at) != '"') {
      at += source.text().charAt(at) == '\\' ? 2 : 1;
    }
    return at + 1;
  }

  private static String explain(String message) {
    if (message.contains("character escape")) {
      return "a backslash starts an escape in JSON. Double each one in a path: C:\\\\Users.";
    }
    if (message.contains("end-of-input")) {
      return "the file ends too soon. A closing brace, bracket or quote is missing.";
    }
    if (message.contains("code 8220") || message.contains("code 8221")) {
      return "a curly quote stands where JSON needs a straight one (\").";
    }

    if (message.contains("expecting comma")) {
      return "a comma is missing before this, or a quote inside a string lacks its backslash.";
    }
    if (message.contains("CTRL-CHAR")) {
      return "a string holds a line break or tab. Its closing quote may be missing.";
    }
    if (message.startsWith("Unrecognized token")) {
      return "a word stands without quotes. Put it in double quotes.";
    }
    return message.replaceAll(" \\((code \\d|for \\w+ starting)[^)]*\\)", "") + ".";
  }
}

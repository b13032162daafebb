package dev.talaria.form;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites an ECMA-262 regular expression where Java would read it differently. */
final class EcmaSyntax {
  private static final String SPACES = "\\t-\\r\\p{Zs}\\u2028\\u2029\\ufeff";
  private static final Pattern REPEAT = Pattern.compile("\\{\\d+(,\\d*)?}");
  private static final Pattern GROUP_NAME = Pattern.compile("\\?P?<([^=!>][^>]*)>");
  private static final Pattern FLAGS = Pattern.compile("\\?[a-zA-Z]+\\)");
  private static final Pattern BRACED = Pattern.compile("\\{([^}]+)}");
  private static final Pattern ANGLED = Pattern.compile("<([^>]+)>");
  private static final Map<String, String> CATEGORIES =
      Map.of(
          "Letter", "L",
          "Uppercase_Letter", "Lu",
          "Lowercase_Letter", "Ll",
          "Number", "N",
          "Decimal_Number", "Nd",
          "Mark", "M",
          "Punctuation", "P",
          "Symbol", "S",
          "Separator", "Z",
          "Any", "all");

  /**
   * Matches nothing but makes the matcher ask for the text's length, so that backtracking through
   * empty alternatives is metered too.
   */
  private static final String METER = "(?=)";

  private final String source;
  private final StringBuilder java = new StringBuilder();
  private final List<String> groupNames = new ArrayList<>();
  private int at;
  private boolean inClass;
  private boolean dotIsRedefined;

  EcmaSyntax(String source) {
    this.source = source;
  }

  String toJava() {
    while (at < source.length()) {
      char c = source.charAt(at++);
      java.append(c == '\\' ? escape() : inClass ? insideClass(c) : outsideClass(c));
    }
    return java.toString();
  }

  private String insideClass(char c) {
    inClass = c != ']';
    return c == '[' || c == '&' ? "\\" + c : String.valueOf(c);
  }

  private String outsideClass(char c) {
    return switch (c) {
      case '$' -> "\\z";
      case '.' -> dotIsRedefined ? "." : "[^\\n\\r\\u2028\\u2029]";
      case '[' -> openClass();
      case '(' -> openGroup();
      case ')', '|' -> METER + c;
      case '{' -> REPEAT.matcher(source).region(at - 1, source.length()).lookingAt() ? "{" : "\\{";
      default -> String.valueOf(c);
    };
  }

  private String openClass() {
    if (skip("]")) {
      return "(?!)";
    }
    if (skip("^]")) {
      return "[\\s\\S]";
    }
    inClass = true;
    return "[";
  }

  /** Python, Rust and Go servers also write {@code (?i)} and {@code (?P<name>}. */
  private String openGroup() {
    String flags = take(FLAGS).map(Matcher::group).orElse("");
    dotIsRedefined |= flags.contains("s");
    return "(" + take(GROUP_NAME).map(name -> "?" + javaName(name.group(1))).orElse(flags);
  }

  /** Java allows only letters and digits in a group's name. */
  private String javaName(String name) {
    if (!groupNames.contains(name)) {
      groupNames.add(name);
    }
    return "<g" + groupNames.indexOf(name) + ">";
  }

  private String escape() {
    if (at == source.length()) {
      return "\\";
    }
    char c = source.charAt(at++);
    return switch (c) {
      case 's' -> "[" + SPACES + "]";
      case 'S' -> "[^" + SPACES + "]";
      case 'v' -> "\\x0b";
      case '0' -> "\\x00";
      case 'b' -> inClass ? "\\x08" : "\\b";
      case 'c' -> at < source.length() ? "\\x{%x}".formatted(source.charAt(at++) % 32) : "c";
      case 'u' -> take(BRACED).map(code -> "\\x" + code.group()).orElse("\\u");
      case 'k' -> take(ANGLED).map(name -> "\\k" + javaName(name.group(1))).orElse("k");
      case 'p', 'P' -> "\\" + c + take(BRACED).map(name -> property(name.group(1))).orElse("");
      case 'd', 'D', 'w', 'W', 'B', 'f', 'n', 'r', 't', 'x', 'A', 'z', 'Z' -> "\\" + c;
      default -> Character.isLetter(c) ? String.valueOf(c) : "\\" + c;
    };
  }

  private static String property(String written) {
    String name = written.substring(written.indexOf('=') + 1);
    String category = CATEGORIES.getOrDefault(name, name);
    return category.equals("all") || category.equals("ASCII")
        ? "{" + category + "}"
        : "{Is" + category + "}";
  }

  private boolean skip(String text) {
    boolean found = source.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }

  private Optional<Matcher> take(Pattern token) {
    Matcher matcher = token.matcher(source).region(at, source.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    at = matcher.end();
    return Optional.of(matcher);
  }
}

package dev.talaria.primitive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talaria.json.Json;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A URI template of RFC 6570, at all four levels. */
public final class UriTemplate {
  private static final Pattern EXPRESSION = Pattern.compile("\\{([^{}]*)}");

  /** Hyphens are not in the RFC's names, but servers use them. */
  private static final Pattern VARIABLE =
      Pattern.compile("([\\w%][\\w.%-]*)(?::([1-9]\\d{0,3})|(\\*))?");

  private static final String UNRESERVED = "-._~";
  private static final String RESERVED = ":/?#[]@!$&'()*+,;=";

  /**
   * A place for a value.
   *
   * @param prefix how many characters of the value are used; 0 for all
   * @param exploded whether the items of a list each stand alone
   * @param optional whether its expression leaves no trace without it, as a query does
   */
  public record Variable(String name, int prefix, boolean exploded, boolean optional) {}

  /** The table of the RFC's appendix A. */
  private record Operator(
      String first, String separator, boolean named, String ifEmpty, boolean reserved) {
    static final Operator SIMPLE = new Operator("", ",", false, "", false);
    static final Map<Character, Operator> BY_SIGN =
        Map.of(
            '+', new Operator("", ",", false, "", true),
            '#', new Operator("#", ",", false, "", true),
            '.', new Operator(".", ".", false, "", false),
            '/', new Operator("/", "/", false, "", false),
            ';', new Operator(";", ";", true, "", false),
            '?', new Operator("?", "&", true, "=", false),
            '&', new Operator("&", "&", true, "=", false));

    String pair(String name, String value) {
      return value.isEmpty() && named ? name + ifEmpty : name + "=" + value;
    }
  }

  private record Expression(String before, Operator operator, List<Variable> variables) {}

  private final List<Expression> expressions = new ArrayList<>();
  private final String end;
  private final boolean malformed;

  /** Any text is taken. What is no valid expression stays as it is. */
  public UriTemplate(String text) {
    Matcher found = EXPRESSION.matcher(text);
    int from = 0;
    while (found.find()) {
      Optional<Expression> expression =
          expression(text.substring(from, found.start()), found.group(1));
      if (expression.isPresent()) {
        expressions.add(expression.get());
        from = found.end();
      }
    }
    end = text.substring(from);
    malformed =
        Stream.concat(expressions.stream().map(Expression::before), Stream.of(end))
            .anyMatch(literal -> literal.contains("{") || literal.contains("}"));
  }

  private static Optional<Expression> expression(String before, String inside) {
    Operator signed = inside.isEmpty() ? null : Operator.BY_SIGN.get(inside.charAt(0));
    Operator operator = signed == null ? Operator.SIMPLE : signed;
    List<Variable> variables = new ArrayList<>();
    for (String part : inside.substring(signed == null ? 0 : 1).split(",", -1)) {
      Matcher spec = VARIABLE.matcher(part);
      if (!spec.matches()) {
        return Optional.empty();
      }
      int prefix = spec.group(2) == null ? 0 : Integer.parseInt(spec.group(2));
      variables.add(
          new Variable(spec.group(1), prefix, spec.group(3) != null, !operator.first().isEmpty()));
    }
    return Optional.of(new Expression(before, operator, variables));
  }

  /** Whether it has braces that are no expression. */
  public boolean malformed() {
    return malformed;
  }

  /** In order. A name may occur more than once. */
  public List<Variable> variables() {
    return expressions.stream().flatMap(expression -> expression.variables().stream()).toList();
  }

  /**
   * Each value is a scalar, a list or a map. One that is absent, null or has no items is left out.
   */
  public String expand(JsonNode values) {
    StringBuilder uri = new StringBuilder();
    for (Expression expression : expressions) {
      Operator operator = expression.operator();
      StringJoiner parts =
          new StringJoiner(operator.separator(), operator.first(), "").setEmptyValue("");
      for (Variable variable : expression.variables()) {
        JsonNode value = values.path(variable.name());
        if (value.isContainer() ? !value.isEmpty() : values.hasNonNull(variable.name())) {
          parts.add(
              variable.exploded() && value.isContainer()
                  ? explode(operator, variable, value)
                  : whole(operator, variable, value));
        }
      }
      uri.append(encode(expression.before(), true)).append(parts);
    }
    return uri.append(encode(end, true)).toString();
  }

  private static String whole(Operator operator, Variable variable, JsonNode value) {
    Stream<String> texts =
        value.isObject()
            ? value
                .propertyStream()
                .flatMap(entry -> Stream.of(entry.getKey(), Json.text(entry.getValue())))
            : value.isArray()
                ? value.valueStream().map(Json::text)
                : Stream.of(start(Json.text(value), variable.prefix()));
    String joined =
        texts.map(text -> encode(text, operator.reserved())).collect(Collectors.joining(","));
    return operator.named() ? operator.pair(variable.name(), joined) : joined;
  }

  private static String explode(Operator operator, Variable variable, JsonNode value) {
    Stream<String> parts =
        value.isObject()
            ? value
                .propertyStream()
                .map(entry ->
                    operator.pair(
                        encode(entry.getKey(), operator.reserved()),
                        encode(Json.text(entry.getValue()), operator.reserved())))
            : value.valueStream().map(item -> whole(operator, variable, item));
    return parts.collect(Collectors.joining(operator.separator()));
  }

  private static String start(String text, int characters) {
    return characters == 0 || text.codePointCount(0, text.length()) <= characters
        ? text
        : text.substring(0, text.offsetByCodePoints(0, characters));
  }

  private static String encode(String text, boolean keepReserved) {
    StringBuilder encoded = new StringBuilder();
    byte[] bytes = text.getBytes(UTF_8);
    for (int at = 0; at < bytes.length; at++) {
      int c = bytes[at];
      boolean kept =
          c > 0
              && (Character.isLetterOrDigit(c)
                  || UNRESERVED.indexOf(c) >= 0
                  || (keepReserved && (RESERVED.indexOf(c) >= 0 || isEscape(bytes, at))));
      encoded.append(
          kept
              ? Character.toString(c)
              : "%" + HexFormat.of().withUpperCase().toHexDigits(bytes[at]));
    }
    return encoded.toString();
  }

  private static boolean isEscape(byte[] bytes, int at) {
    return bytes[at] == '%'
        && at + 2 < bytes.length
        && HexFormat.isHexDigit(bytes[at + 1])
        && HexFormat.isHexDigit(bytes[at + 2]);
  }
}

package dev.talaria.config.syntax;

import dev.talaria.json.Json;
import java.util.HexFormat;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Writes values so that each format reads them back as they are: a string stays a string. */
public final class Literals {
  private Literals() {}

  /** A value on one line. */
  public static String inline(Format format, JsonNode value) {
    if (value.isString()) {
      return string(format, value.stringValue());
    }
    if (value.isArray()) {
      return value
          .valueStream()
          .map(item -> inline(format, item))
          .collect(Collectors.joining(", ", "[", "]"));
    }
    if (value.isObject() && !value.isEmpty()) {
      return value
          .propertyStream()
          .map(member -> pair(format, member.getKey(), member.getValue()))
          .collect(Collectors.joining(", ", "{ ", " }"));
    }
    return Json.write(value);
  }

  /** A key and its value on one line. */
  public static String pair(Format format, String key, JsonNode value) {
    return key(format, key) + (format == Format.TOML ? " = " : ": ") + inline(format, value);
  }

  static String key(Format format, String key) {
    boolean bare =
        switch (format) {
          case JSON -> false;
          case TOML -> key.matches("[\\w-]+");
          case YAML ->
              key.matches("[A-Za-z_][\\w.-]*") && YamlReader.kindOfPlain(key) == Node.Kind.STRING;
        };
    return bare ? key : string(format, key);
  }

  private static String string(Format format, String text) {
    boolean literal =
        format != Format.JSON
            && !text.contains("'")
            && text.codePoints().noneMatch(Literals::isUnprintable);
    if (literal && (text.contains("\\") || text.contains("\""))) {
      return "'" + text + "'";
    }
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints()
        .forEach(c -> {
          int simple = "\"\\\n\r\t".indexOf(c);
          if (simple >= 0) {
            quoted.append('\\').append("\"\\nrt".charAt(simple));
          } else if (isUnprintable(c)) {
            quoted.append("\\u").append(HexFormat.of().toHexDigits((char) c));
          } else {
            quoted.appendCodePoint(c);
          }
        });
    return quoted.append('"').toString();
  }

  private static boolean isUnprintable(int c) {
    return Character.isISOControl(c)
        || Character.getType(c) == Character.SURROGATE
        || c == 0x2028
        || c == 0x2029
        || c == 0xFEFF
        || c == 0xFFFE
        || c == 0xFFFF;
  }
}

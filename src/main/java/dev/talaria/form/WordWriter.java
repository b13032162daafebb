package dev.talaria.form;

import dev.talaria.json.Json;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Writes arguments as the words that a person would type for them. */
final class WordWriter {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\d_][\\p{L}\\d_-]*");

  private WordWriter() {}

  /** Tries the most readable spelling first, and keeps one only if it reads back the same. */
  static List<String> write(Schema schema, JsonNode arguments) {
    for (boolean typed : List.of(true, false)) {
      List<String> words =
          arguments.properties().stream()
              .map(member -> word(schema, member.getKey(), member.getValue(), typed))
              .toList();
      if (Json.same(schema.fill(words).value(), arguments)) {
        return words;
      }
    }
    return List.of(":=" + Json.write(arguments));
  }

  private static String word(Schema schema, String name, JsonNode value, boolean typed) {
    String path =
        PLAIN_NAME.matcher(name).matches()
            ? name
            : "[" + Json.write(Json.object().stringNode(name)) + "]";
    String text = Json.text(value);
    boolean plain =
        typed
            && value.isValueNode()
            && text.chars().noneMatch(Character::isISOControl)
            && Json.write(value).equals(Json.write(readBack(schema, name, path + "=" + text)));
    return plain ? path + "=" + text : path + ":=" + Json.write(value);
  }

  private static JsonNode readBack(Schema schema, String name, String word) {
    JsonNode arguments = schema.fill(List.of(word)).value();
    return arguments.has(name) ? arguments.path(name) : arguments;
  }
}

package dev.talaria.diagnosis;

import dev.talaria.config.ToolNames;
import dev.talaria.finding.Severity;
import dev.talaria.json.Json;
import dev.talaria.text.Units;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;

/**
 * Collects what makes a listing's tools harder for a model or a host to use: one warning a kind.
 */
final class ToolLint {
  private static final int COSTLY_TOKENS = 2000;
  private static final int DEEPEST = 8;
  private static final List<String> TYPING =
      List.of("type", "$ref", "enum", "const", "anyOf", "oneOf", "allOf", "properties", "items");

  private enum Flag {
    NO_DESCRIPTION(
        DiagnosisCode.MISSING_DESCRIPTION,
        "Tools with no description: ",
        "Say what each does and when to use it; that is all a model has to choose by."),
    NO_PARAMETER_DESCRIPTION(
        DiagnosisCode.MISSING_DESCRIPTION,
        "Parameters with no description: ",
        "Describe each parameter's meaning, unit and format."),
    UNTYPED(
        DiagnosisCode.UNTYPED_PARAMETER,
        "Parameters with no type: ",
        "Give each a type; without one, models often send numbers and objects as strings."),
    UNKNOWN_REQUIRED(
        DiagnosisCode.UNKNOWN_REQUIRED,
        "Names in required that are no property: ",
        "Declare them under properties, or take them out of required."),
    INVALID_NAME(
        DiagnosisCode.INVALID_NAME,
        "Tool names that some hosts reject or rewrite: ",
        "Use at most 64 letters, digits, underscores and hyphens."),
    COLLISION(
        DiagnosisCode.NAME_COLLISION,
        "Tool names that become the same once a host replaces their punctuation: ",
        "Rename one of each pair; Hermes drops both."),
    INVISIBLE(
        DiagnosisCode.INVISIBLE_CHARACTERS,
        "Invisible characters, which a model reads and a person does not, in: ",
        "Remove them. In a server that is not yours they may hide instructions."),
    COSTLY(
        DiagnosisCode.CONTEXT_COST,
        "Tools whose definition takes much of a model's context in every request: ",
        "Shorten their descriptions and schemas, or exclude them in the host.");

    final DiagnosisCode code;
    final String message;
    final String fix;

    Flag(DiagnosisCode code, String message, String fix) {
      this.code = code;
      this.message = message;
      this.fix = fix;
    }
  }

  private final Map<Flag, List<String>> flagged = new EnumMap<>(Flag.class);
  private final Map<String, String> byRegisteredName = new HashMap<>();

  void check(JsonNode tool, boolean schemaIsValid) {
    String name = Json.text(tool, "name");
    flagIf(Json.text(tool, "description").isBlank(), Flag.NO_DESCRIPTION, name);
    flagIf(!name.isEmpty() && !name.matches("[\\w-]{1,64}"), Flag.INVALID_NAME, name);
    String twin = byRegisteredName.putIfAbsent(ToolNames.registered("", name), name);
    flagIf(twin != null, Flag.COLLISION, twin + " and " + name);
    invisible(tool)
        .findFirst()
        .ifPresent(
            c -> flagIf(true, Flag.INVISIBLE, name + String.format(Locale.ROOT, " (U+%04X)", c)));
    long tokens =
        Units.tokens(
            Json.text(tool, "description").length()
                + (long) Json.text(tool, "inputSchema").length());
    flagIf(tokens > COSTLY_TOKENS, Flag.COSTLY, name + " (an estimated " + tokens + " tokens)");
    if (schemaIsValid) {
      parameters(name, tool.path("inputSchema"), 0);
    }
  }

  private void parameters(String path, JsonNode schema, int depth) {
    JsonNode properties = schema.path("properties");
    if (Stream.of("allOf", "anyOf", "oneOf", "$ref", "patternProperties").noneMatch(schema::has)
        && (depth == 0 || properties.isObject())) {
      Json.items(schema.path("required"))
          .forEach(name ->
              flagIf(
                  !properties.has(Json.text(name)),
                  Flag.UNKNOWN_REQUIRED,
                  path + "." + Json.text(name)));
    }
    for (Map.Entry<String, JsonNode> property : properties.properties()) {
      String inner = path + "." + property.getKey();
      JsonNode definition = property.getValue();
      flagIf(
          depth == 0 && Json.text(definition, "description").isBlank() && !definition.has("$ref"),
          Flag.NO_PARAMETER_DESCRIPTION,
          inner);
      flagIf(
          TYPING.stream().noneMatch(definition::has) && !definition.equals(BooleanNode.FALSE),
          Flag.UNTYPED,
          inner);
      if (depth < DEEPEST) {
        parameters(
            inner, definition.has("items") ? definition.path("items") : definition, depth + 1);
      }
    }
  }

  private static IntStream invisible(JsonNode node) {
    if (!node.isString()) {
      return node.values().stream().flatMapToInt(ToolLint::invisible);
    }
    int[] text = node.stringValue().codePoints().toArray();
    return IntStream.range(0, text.length)
        .filter(at -> isInvisible(text[at], at > 0 ? text[at - 1] : ' '))
        .map(at -> text[at]);
  }

  /** Joiners belong in emoji and in some scripts, and hide something only after ASCII. */
  private static boolean isInvisible(int c, int before) {
    if (c == 0x200c || c == 0x200d) {
      return before < 0x80;
    }
    return Character.getType(c) == Character.FORMAT
        || (c >= 0xe0000 && c <= 0xe01ef)
        || (Character.isISOControl(c) && !Character.isWhitespace(c));
  }

  private void flagIf(boolean applies, Flag flag, String what) {
    if (applies) {
      flagged.computeIfAbsent(flag, _ -> new ArrayList<>()).add(what);
    }
  }

  void report(int seq, Case under) {
    flagged.forEach((flag, what) ->
        under.report(
            flag.name(),
            under.finding(
                flag.code,
                Severity.WARNING,
                flag.message + Names.some(what) + ".",
                flag.fix,
                seq)));
  }
}

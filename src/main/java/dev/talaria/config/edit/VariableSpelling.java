package dev.talaria.config.edit;

import dev.talaria.config.Definition;
import dev.talaria.config.Host;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Carries references to variables from one host's spelling into another's. */
public final class VariableSpelling {
  static final Pattern BRACED = Pattern.compile("\\$\\{(?:env:)?([A-Za-z_]\\w*)(?::-[^}]*)?}");
  private static final Pattern BARE = Pattern.compile("\\$([A-Za-z_]\\w*)");
  static final Pattern BUILT_IN = Pattern.compile("userHome|workspaceFolder\\w*|pathSeparator");

  private VariableSpelling() {}

  /** Respells the references to variables in a text. */
  static String respell(String text, Host from, Host to) {
    if (from.reference("").isEmpty()
        || (from.reference("").equals(to.reference("")) && !hasDefaults(from))) {
      return text;
    }
    String braced = from == Host.GEMINI ? BARE.matcher(text).replaceAll("\\${$1}") : text;
    return BRACED
        .matcher(braced)
        .replaceAll(use ->
            Matcher.quoteReplacement(
                BUILT_IN.matcher(use.group(1)).matches() || (hasDefaults(from) && hasDefaults(to))
                    ? use.group()
                    : reference(use.group(1), to)));
  }

  /** A definition with its references to variables in another host's spelling. */
  public static Definition respell(Definition definition, Host from, Host to) {
    UnaryOperator<String> change = text -> respell(text, from, to);
    Map<String, String> env = new LinkedHashMap<>(definition.env());
    Map<String, String> headers = new LinkedHashMap<>(definition.headers());
    Stream.of(env, headers).forEach(values -> values.replaceAll((_, value) -> change.apply(value)));
    return definition
        .withWords(definition.words().stream().map(change).toList())
        .withUrl(definition.transport(), change.apply(definition.url()))
        .withMaps(env, headers);
  }

  /** A reference as a host writes it; in the common form for a host that expands none. */
  static String reference(String variable, Host host) {
    return host.reference(variable).orElse("${" + variable + "}");
  }

  /** Whether a host reads <code>${NAME:-default}</code>. */
  static boolean hasDefaults(Host host) {
    return host == Host.CLAUDE_CODE || host == Host.GEMINI;
  }
}

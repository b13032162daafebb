package dev.talaria.transport.auth;

import dev.talaria.text.Units;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Bearer part of a {@code WWW-Authenticate} header. */
public record Challenge(Map<String, String> parameters) {
  /** A scheme, or a parameter with its quoted or bare value. */
  private static final Pattern PART =
      Pattern.compile(
          "([^\\s,=\"]++)(?:\\s*+=\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^\\s,]*+)))?");

  private static final int LONGEST_HEADER = 8192;

  public static Challenge of(List<String> headers) {
    Map<String, String> parameters = new HashMap<>();

    boolean inBearer = false;
    Matcher part = PART.matcher(Units.shorten(String.join(", ", headers), LONGEST_HEADER));
    while (part.find()) {
      String name = part.group(1).toLowerCase(Locale.ROOT);
      String quoted = part.group(2);
      String value = quoted == null ? part.group(3) : quoted.replaceAll("\\\\(.)", "$1");
      if (value == null) {
        inBearer = name.equals("bearer");

      } else if (inBearer) {
        parameters.putIfAbsent(name, value);
      }
    }
    return new Challenge(Map.copyOf(parameters));
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(parameters.get(name)).filter(value -> !value.isBlank());
  }

  /** The same challenge, as if the server wanted these scopes too. */
  Challenge alsoAsking(String scope) {
    Map<String, String> more = new HashMap<>(parameters);
    more.merge("scope", scope, (offered, added) -> offered + " " + added);
    more.put("error", "insufficient_scope");
    return new Challenge(more);
  }

  /** Whether a token with more permissions would be accepted. */
  public boolean wantsMoreScope() {
    return get("error").filter("insufficient_scope"::equals).isPresent();
  }
}

package dev.talaria.replay;

import dev.talaria.json.Json;
import dev.talaria.replay.diff.DiffPath;
import dev.talaria.replay.diff.Difference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * The values that a server made up, such as ids and handles, each with the one that it makes up
 * now.
 *
 * <p>A value counts as minted if it changed between the two answers and the client had not sent it
 * before. One that cannot recur by chance is replaced wherever it stands. A short one, such as 3,
 * is replaced only in an argument that is named like an id, or like the field that it came from.
 */
final class MintedValues {
  private static final int LONGEST_VALUE = 4096;
  private static final int LONGEST_TEXT = 100_000;
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_-]+");
  private static final Pattern CHUNK =
      Pattern.compile("[^\\s\"'`<>()\\[\\]{},;]*[^\\s\"'`<>()\\[\\]{},;.:!?]");
  private static final Pattern ID_NAME =
      Pattern.compile(
          "(?:.*[_-])?(?i:u?u?id|handle|cursor|token|key|ref|uri|url)s?|.*[a-z](?:Id|ID|Handle|Cursor|Token|Key|Ref|Uri|Url)s?");
  private static final String FREE_TEXT = "text";

  /** A new value, and the name of the field that held it. */
  private record Mint(String field, String now) {}

  private final Map<String, List<Mint>> minted = new HashMap<>();
  private final Set<String> sent = new HashSet<>();
  private final Map<String, String> used = new HashMap<>();

  /** Notes what changed between a recorded answer and the new one. */
  void learn(List<Difference> differences) {
    for (Difference difference : differences) {
      if (isScalar(difference.before()) && isScalar(difference.after())) {
        String field =
            difference.path().steps().stream()
                .filter(step -> step.index() < 0)
                .map(DiffPath.Step::name)
                .reduce("", (_, last) -> last);
        String old = Json.text(difference.before());
        String now = Json.text(difference.after());
        mint(field, old, now);
        if (difference.before().isString()
            && Math.max(old.length(), now.length()) <= LONGEST_TEXT) {
          mintParts(WORD, field, old, now);
          mintParts(CHUNK, field, old, now);
        }
      }
    }
  }

  private void mintParts(Pattern part, String field, String old, String now) {
    List<String> before = part.matcher(old).results().map(MatchResult::group).toList();
    List<String> after = part.matcher(now).results().map(MatchResult::group).toList();
    for (int i = 0; before.size() == after.size() && i < before.size(); i++) {
      mint(field, before.get(i), after.get(i));
    }
  }

  private void mint(String field, String old, String now) {
    if (!old.equals(now)
        && !old.isEmpty()
        && old.length() <= LONGEST_VALUE
        && !(isDistinct(old) && sent.contains(old))) {
      minted.computeIfAbsent(old, _ -> new ArrayList<>()).add(new Mint(field, now));
    }
  }

  /** Returns a request's parameters with the new values, which it adds to {@code replaced}. */
  JsonNode replace(JsonNode params, Map<String, String> replaced) {
    JsonNode changed = replace("", params, replaced);
    used.putAll(replaced);
    return changed;
  }

  private JsonNode replace(String field, JsonNode node, Map<String, String> replaced) {
    if (node.isObject()) {
      ObjectNode copy = Json.object();
      node.properties()
          .forEach(p -> copy.set(p.getKey(), replace(p.getKey(), p.getValue(), replaced)));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      node.forEach(item -> copy.add(replace(field, item, replaced)));
      return copy;
    }
    String old = Json.text(node);
    if (!isScalar(node) || old.length() > LONGEST_TEXT) {
      return node;
    }
    String now =
        newValue(field, old, replaced)
            .orElseGet(() -> node.isString() ? replaceWords(field, old, replaced) : old);
    if (now.equals(old)) {
      sent.add(isDistinct(old) ? old : field + "=" + old);
      return node;
    }
    return node.isString()
        ? StringNode.valueOf(now)
        : Json.tryParse(now).filter(JsonNode::isNumber).orElse(StringNode.valueOf(now));
  }

  /** Short words change only in an address, such as {@code notes://3}. */
  private String replaceWords(String field, String text, Map<String, String> replaced) {
    String asField = text.contains("://") && field.equals("uri") ? "id" : "";
    return WORD.matcher(text)
        .replaceAll(word ->
            Matcher.quoteReplacement(
                newValue(asField, word.group(), replaced).orElse(word.group())));
  }

  private Optional<String> newValue(String field, String old, Map<String, String> replaced) {
    List<Mint> newestFirst = minted.getOrDefault(old, List.of()).reversed();
    if (newestFirst.isEmpty() || sent.contains(field + "=" + old)) {
      return Optional.empty();
    }
    boolean wantsId = ID_NAME.matcher(field).matches();
    Optional<String> now =
        newestFirst.stream()
            .filter(mint ->
                mint.field().equals(field)
                    && !field.equals(FREE_TEXT)
                    && (wantsId || old.chars().anyMatch(Character::isDigit)))
            .findFirst()
            .or(() ->
                newestFirst.stream()
                    .filter(mint ->
                        isDistinct(old)
                            || (wantsId
                                && (mint.field().equals(FREE_TEXT)
                                    || ID_NAME.matcher(mint.field()).matches())))
                    .findFirst())
            .map(Mint::now);
    now.ifPresent(value -> replaced.put(old, value));
    return now;
  }

  /** Whether a difference is only the server repeating a value that was replaced in a request. */
  boolean echoes(Difference difference, Map<String, String> inThisRequest) {
    if (used.isEmpty() || !isScalar(difference.before()) || !isScalar(difference.after())) {
      return false;
    }
    UnaryOperator<String> renew =
        old -> (isDistinct(old) ? used : inThisRequest).getOrDefault(old, old);
    String old = Json.text(difference.before());
    String now = Json.text(difference.after());
    return !old.equals(now)
        && (renew.apply(old).equals(now)
            || Stream.of(WORD, CHUNK)
                .anyMatch(part ->
                    part.matcher(old)
                        .replaceAll(found -> Matcher.quoteReplacement(renew.apply(found.group())))
                        .equals(now)));
  }

  /** Whether a value is too particular to be in a request by chance. */
  private static boolean isDistinct(String value) {
    if (value.chars().anyMatch(Character::isWhitespace)) {
      return false;
    }
    boolean digits = value.chars().anyMatch(Character::isDigit);
    boolean letters = value.chars().anyMatch(Character::isLetter);
    return value.length() >= (digits ? (letters ? 3 : 6) : 16);
  }

  private static boolean isScalar(JsonNode node) {
    return node.isString() || node.isNumber();
  }
}

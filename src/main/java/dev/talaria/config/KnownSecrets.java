package dev.talaria.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the secrets in a server's definition, by their names and by their shapes. */
public final class KnownSecrets {
  /** What a person sees in place of a secret. */
  public static final String MASK = "••••";

  private static final int SHORTEST = 8;
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "((?<!mon|hot|tur|public_|primary_|sort_)keys?|token|secrets?|passw(or)?d|passphrase|authorization"
              + "|cookies?|credentials?|(^|_)(auth|pass|pat|sig|signature|bearer|jwt)|_pwd)(_|\\d|$)");
  private static final Pattern HARMLESS_ENDING =
      Pattern.compile(
          "_(file|path|dir|sock|url|uri|endpoint|host|domain|type|mode|method|provider|header"
              + "|name|user|username|scopes?|prefix|var|ttl|limit)$");
  private static final Pattern SHAPE =
      Pattern.compile(
          "(?<![\\w-])(gh[pousr]_\\w{8,}|github_pat_\\w{8,}|glpat-[\\w-]{8,}|sk-[\\w-]{12,}"
              + "|[sr]k_(live|test)_\\w{8,}|xox[a-z]-[\\w-]{8,}|A[KS]IA[0-9A-Z]{16}|AIza[\\w-]{30,}"
              + "|(hf|npm|ntn)_[A-Za-z0-9]{30,}|eyJ[\\w-]{8,}\\.[\\w-]{8,}\\.[\\w-]*)");
  private static final Pattern RANDOM =
      Pattern.compile("(?=.*[a-z])(?=.*[A-Z])(?=(.*?\\d){3})[A-Za-z0-9+]{32,512}={0,2}");
  private static final Pattern SCHEME =
      Pattern.compile("(?i)\\b(?:bearer|basic|token) +([^\\s\"']+)$");
  private static final Pattern USER = Pattern.compile("://(?:[^/\\s:@]*:)?([^/\\s]+)@");
  private static final Pattern PAIR = Pattern.compile("(?<![\\w.-])([\\w.-]++)=([^&;#\\s\"']+)");
  private static final Pattern KEY_IN_LINE =
      Pattern.compile(
          "(?<![\\w.-])([\\w.-]++)[\"']?\\s*[:=]\\s*(\"[^\"]*\"|'[^']*'|(?:\\w+ )?(?:\\$\\{[^}]*}|[^\\s,{}\\[\\]]+))");
  private static final Pattern NAMED =
      Pattern.compile("([\\w.-]+)(?:=|: ?(?!//))(.+)", Pattern.DOTALL);
  private static final Pattern REFERENCE =
      Pattern.compile("(\\w+ )?(\\$\\{[^}]*(?<!:-.{1,200})}|\\$[A-Z_]+|%\\w+%)");

  private final Map<String, String> found = new LinkedHashMap<>();
  private final int shortest;

  private KnownSecrets(int shortest) {
    this.shortest = shortest;
  }

  /** The secrets of a target by their source, such as {@code env.API_KEY}. */
  public static Map<String, String> of(Target target) {
    return of(target, Map.of());
  }

  /** Also looks at the variables that were expanded into the target. */
  static Map<String, String> of(Target target, Map<String, String> expanded) {
    KnownSecrets secrets = new KnownSecrets(SHORTEST);
    switch (target) {
      case Target.Command command -> {
        secrets.inMap("env.", command.environment());
        secrets.inWords(command.args());
      }
      case Target.Url url -> {
        secrets.inMap("headers.", url.headers());
        secrets.inText("url", url.url().toString());
        secrets.inMap("oauth.", url.oauth().orElse(Map.of()));
        url.tls()
            .keyPassword()
            .ifPresent(password -> secrets.add("client_cert.password", password));
      }
    }
    secrets.inMap("variable.", expanded);
    return Collections.unmodifiableMap(secrets.found);
  }

  /** Whether a name such as {@code API_KEY} or {@code --token} says that its value is secret. */
  public static boolean isSecretName(String name) {
    String words =
        name.replaceAll("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]", "_").toLowerCase(Locale.ROOT);
    return SECRET_NAME.matcher(words).find() && !HARMLESS_ENDING.matcher(words).find();
  }

  /** Masks the value of a variable or header for display. References to variables stay. */
  public static String mask(String name, String value) {
    KnownSecrets secrets = new KnownSecrets(1);
    secrets.inValue(name, name, value);
    return secrets.hide(value);
  }

  /** Masks a URL or any other text for display. */
  public static String mask(String text) {
    return mask("", text);
  }

  /** Masks the words of a command line for display. */
  public static List<String> mask(List<String> words) {
    List<String> masked = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      KnownSecrets secrets = new KnownSecrets(1);
      secrets.inWord(words, i);
      masked.add(secrets.hide(words.get(i)));
    }
    return masked;
  }

  /** The secrets that are written in a definition, however short. */
  public static Collection<String> writtenIn(Definition definition) {
    KnownSecrets secrets = new KnownSecrets(1);
    secrets.inMap("env.", definition.env());
    secrets.inMap("headers.", definition.headers());
    secrets.inWords(definition.args());
    secrets.inText("url", definition.url());
    secrets.inText("command", definition.command());
    return secrets.found.values();
  }

  /** Masks a line of a config file: the given secrets, and any other that its key gives away. */
  public static String maskLine(String line, Collection<String> known) {
    KnownSecrets secrets = new KnownSecrets(1);
    KEY_IN_LINE
        .matcher(line)
        .results()
        .forEach(pair ->
            secrets.inValue("", pair.group(1), pair.group(2).replaceAll("^[\"']|[\"']$", "")));
    secrets.inText("", line);
    return hide(
        line,
        Stream.concat(known.stream().filter(line::contains), secrets.found.values().stream())
            .toList());
  }

  /** Masks the given secrets in a text for display. */
  public static String hide(String text, Collection<String> secrets) {
    String masked = text;
    for (String secret :
        secrets.stream().sorted(Comparator.comparingInt(String::length).reversed()).toList()) {
      // A short secret may also be part of a harmless word.
      masked =
          secret.length() >= SHORTEST
              ? masked.replace(secret, MASK)
              : masked.replaceAll("(?<![\\w/])" + Pattern.quote(secret) + "(?!\\w)", MASK);
    }
    return masked;
  }

  private String hide(String text) {
    return hide(text, found.values());
  }

  private void inMap(String prefix, Map<String, String> values) {
    values.forEach((name, value) -> inValue(prefix + name, name, value));
  }

  private void inWords(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      inWord(words, i);
    }
  }

  private void inWord(List<String> words, int index) {
    String word = words.get(index);
    String before = index == 0 ? "" : words.get(index - 1);
    Matcher named = NAMED.matcher(word);
    if (before.matches("--?[\\w-]+")
        && isSecretName(before)
        && !before.startsWith("--no-")
        && !word.startsWith("--")) {
      inValue("args." + before.replaceFirst("^-+", ""), before, word);
    } else if (named.matches()) {
      inValue("args." + named.group(1).replaceFirst("^-+", ""), named.group(1), named.group(2));
    } else {
      inValue("args." + index, "", word);
    }
  }

  private void inValue(String source, String name, String value) {
    if (isSecretName(name)
        ? !isPath(name, value) && !isSetting(name, value)
        : RANDOM.matcher(value).matches()) {
      add(source, value);
    }
    Matcher scheme = SCHEME.matcher(value);
    if (scheme.find()
        && (isSecretName(name) || scheme.group().regionMatches(true, 0, "bearer", 0, 6))) {
      add(source + ".token", scheme.group(1));
    }
    boolean cookies = name.equalsIgnoreCase("cookie");
    PAIR.matcher(cookies ? value : "")
        .results()
        .forEach(pair -> add(source + "." + pair.group(1), pair.group(2)));
    inText(source, value);
  }

  /** Such as {@code auth: oauth} or {@code --key id}, where a vague name has a short word. */
  private static boolean isSetting(String name, String value) {
    return value.matches("true|false")
        || (value.length() < SHORTEST && name.matches("(?i)-*(auth|keys?|sig|pat)"));
  }

  /** Such as GOOGLE_APPLICATION_CREDENTIALS, which names the file that holds the secret. */
  private static boolean isPath(String name, String value) {
    return !name.toLowerCase(Locale.ROOT).contains("pass")
        && value.matches("(~|\\.{0,2})/[\\w./ -]+\\.[a-z]{2,4}");
  }

  private void inText(String source, String text) {
    USER.matcher(text)
        .results()
        .filter(user -> user.group().lastIndexOf(':') > 0 || user.group(1).length() >= SHORTEST)
        .forEach(user -> addEncoded(source + ".password", user.group(1)));
    PAIR.matcher(text)
        .results()
        .filter(pair -> isSecretName(pair.group(1)) || RANDOM.matcher(pair.group(2)).matches())
        .forEach(pair -> addEncoded(source + "." + pair.group(1), pair.group(2)));
    SHAPE.matcher(text).results().forEach(shape -> add(source, shape.group()));
    if (text.startsWith("http")) {
      Arrays.stream(text.split("[/?]", -1))
          .filter(segment -> RANDOM.matcher(segment).matches())
          .forEach(segment -> add(source + ".path", segment));
    }
  }

  private void addEncoded(String source, String value) {
    add(source, value);
    if (value.contains("%") && !Pattern.compile("%(?!\\p{XDigit}{2})").matcher(value).find()) {
      add(source + ".decoded", URLDecoder.decode(value.replace("+", "%2B"), UTF_8));
    }
  }

  private void add(String source, String value) {
    if (value.length() < shortest
        || REFERENCE.matcher(value).matches()
        || found.containsValue(value)) {
      return;
    }
    String plain = source.replaceAll("[^\\w.-]", "_");
    found.put(found.containsKey(plain) ? plain + "." + found.size() : plain, value);
  }
}

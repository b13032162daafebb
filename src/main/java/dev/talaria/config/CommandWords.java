package dev.talaria.config;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Splits a command line into words and joins words into one, by a shell's quoting rules alone. */
public final class CommandWords {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_@%+=:,./•-]+");
  private static final Pattern WINDOWS_PATH =
      Pattern.compile("([A-Za-z]:|\\.\\.?)\\\\|\\\\\\\\\\w");

  private final String line;
  private final StringBuilder word = new StringBuilder();
  private int at;

  private CommandWords(String line) {
    this.line = line;
  }

  /**
   * Splits at white space outside quotes. Nothing is expanded. A backslash escapes the next
   * character, but stays before a letter or digit and in a word that starts as a Windows path.
   */
  public static List<String> split(String line) throws ConfigException {
    return new CommandWords(line).words();
  }

  /** Quotes a word for a POSIX shell and for {@link #split}, if it needs that. */
  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  public static String join(List<String> words) {
    return words.stream().map(CommandWords::quote).collect(Collectors.joining(" "));
  }

  private List<String> words() throws ConfigException {
    List<String> words = new ArrayList<>();
    while (at < line.length()) {
      if (Character.isWhitespace(line.charAt(at))) {
        at++;
      } else if (line.startsWith("\\\n", at) || line.startsWith("\\\r\n", at)) {
        at += 2;
      } else {
        words.add(word());
      }
    }
    return words;
  }

  private String word() throws ConfigException {
    word.setLength(0);
    int first = line.charAt(at) == '"' ? at + 1 : at;
    boolean path = WINDOWS_PATH.matcher(line).region(first, line.length()).lookingAt();
    while (at < line.length() && !Character.isWhitespace(line.charAt(at))) {
      char c = line.charAt(at++);
      if (c == '\'' || c == '"') {
        quoted(c, path);
      } else if (c == '\\'
          && !path
          && at < line.length()
          && !Character.isLetterOrDigit(line.charAt(at))) {
        char escaped = line.charAt(at++);
        word.append(escaped == '\n' ? "" : escaped);
      } else {
        word.append(c);
      }
    }
    return word.toString();
  }

  private void quoted(char quote, boolean path) throws ConfigException {
    while (at < line.length()) {
      char c = line.charAt(at++);
      if (c == quote) {
        return;
      }
      boolean escape =
          c == '\\'
              && quote == '"'
              && !path
              && at < line.length()
              && "\"\\$`".indexOf(line.charAt(at)) >= 0;
      word.append(escape ? line.charAt(at++) : c);
    }
    throw new ConfigException("The command line has a " + quote + " that is never closed.");
  }
}

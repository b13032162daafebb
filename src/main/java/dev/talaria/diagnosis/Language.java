package dev.talaria.diagnosis;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a server is written in, so that a fix can be given in its own words. */
enum Language {
  PYTHON(
      "python[\\d.]*w?|uvx?|pipx|poetry|fastmcp|.*\\.py",
      "Traceback \\(most recent call last\\)|File \".*\\.py\", line \\d"),
  NODE(
      "node|npx|npm|pnpm|yarn|bunx?|deno|tsx|ts-node|.*\\.[cm]?[jt]s",
      "node:internal|^Node\\.js v\\d|\\.[cm]?js:\\d+:\\d+"),
  JAVA("javaw?|mvn|jbang|.*\\.jar", "Exception in thread \"|\\.java:\\d+\\)"),
  GO("go", "^goroutine \\d+ \\[|\\.go:\\d+"),
  RUST("cargo", "panicked at .*\\.rs:"),
  CSHARP("dotnet|dnx|.*\\.dll", "^Unhandled exception\\. System\\."),
  UNKNOWN("(?!)", "(?!)");

  private final String programs;
  private final String output;

  Language(String programs, String output) {
    this.programs = "(?i)(?:.*[/\\\\])?(?:" + programs + ")(?:\\.exe|\\.cmd)?";
    this.output = "(?m)" + output;
  }

  /** By the command, or else by an argument such as the script's name, or a word after sh -c. */
  static Language ofCommand(List<String> words) {
    return words.stream()
        .limit(6)
        .flatMap(word -> words.contains("-c") ? Stream.of(word.split("[\\s;]+")) : Stream.of(word))
        .flatMap(word ->
            Stream.of(values())
                .filter(language -> word.length() < 1000 && word.matches(language.programs)))
        .findFirst()
        .orElse(UNKNOWN);
  }

  static Language ofOutput(String stderr) {
    return Stream.of(values())
        .filter(language -> Pattern.compile(language.output).matcher(stderr).find())
        .findFirst()
        .orElse(UNKNOWN);
  }
}

package dev.talaria.diagnosis;

import java.util.Optional;

/** Tells whether a package runner such as {@code npx} is still fetching the server. */
final class Downloads {
  private static final String RUNNERS =
      "npx|npm|uvx|uv|pipx|bunx|pnpm|pnpx|yarn|dnx|jbang|docker|podman";
  private static final String FETCHING =
      "(?i).*(will be installed|need to install|npm http fetch|downloading|\\bbuilding \\S|resolving|resolved \\d+|fetching|pulling (from|fs layer)|unable to find image|installing).*";
  private static final String FETCHED =
      "(?i).*(installed \\d+ package|added \\d+ package|downloaded newer image).*";

  private Downloads() {}

  static Optional<String> runner(Case under) {
    return under.commandWords().stream()
        .limit(3)
        .map(word -> word.replaceAll("(?i).*[/\\\\]|\\.(cmd|exe)$", ""))
        .filter(name -> name.matches(RUNNERS))
        .findFirst();
  }

  /** Says so, if the last that the runner wrote before an event was about fetching. */
  static Optional<String> underWay(Case under, int seq) {
    return runner(under)
        .flatMap(runner ->
            StderrTail.before(seq, under).lines().reversed().stream()
                .limit(5)
                .map(StderrTail.Line::text)
                .filter(line -> line.matches(FETCHING) || line.matches(FETCHED))
                .findFirst()
                .filter(line -> !line.matches(FETCHED))
                .map(line ->
                    runner + " is still downloading the server's package: " + line.strip()));
  }
}

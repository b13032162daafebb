package dev.talaria.ui.palette;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Ranks items for a query. Every word must match, and a closer match comes first. */
final class PaletteSearch {
  private static final int NO_MATCH = -1;

  private record Candidate(PaletteItem item, String title, String rest) {}

  private record Match(PaletteItem item, int distance) {}

  private final List<Candidate> candidates;

  PaletteSearch(Stream<PaletteItem> items) {
    candidates =
        items
            .map(item ->
                new Candidate(item, fold(item.title()), fold(item.detail() + " " + item.kind())))
            .toList();
  }

  List<PaletteItem> find(String query) {
    List<String> words = Arrays.asList(fold(query).strip().split(" +", -1));
    return candidates.stream()
        .map(candidate -> new Match(candidate.item(), distance(candidate, words)))
        .filter(match -> match.distance() != NO_MATCH)
        .sorted(Comparator.comparingInt(Match::distance))
        .map(Match::item)
        .toList();
  }

  private static int distance(Candidate candidate, List<String> words) {
    int sum = 0;
    for (String word : words) {
      int distance = distance(candidate, word);
      if (distance == NO_MATCH) {
        return NO_MATCH;
      }
      sum += distance;
    }
    return candidate.title().equals(String.join(" ", words)) ? 0 : 1 + sum;
  }

  private static int distance(Candidate candidate, String word) {
    String title = candidate.title();
    if (title.startsWith(word)) {
      return title.equals(word) ? 0 : 1;
    }
    if (title.contains(word)) {
      return title.contains(" " + word) ? 2 : 3;
    }
    if (candidate.rest().contains(word)) {
      return 4;
    }
    return spreadOver(title, word) ? 7 : NO_MATCH;
  }

  /** Whether a word's letters occur in order, as {@code ptnt} does in {@code put_note}. */
  private static boolean spreadOver(String title, String word) {
    int at = -1;
    for (int i = 0; i < word.length(); i++) {
      at = title.indexOf(word.charAt(i), at + 1);
      if (at < 0) {
        return false;
      }
    }
    return true;
  }

  private static String fold(String text) {
    return text.toLowerCase(Locale.ROOT).replace('_', ' ').replace('-', ' ');
  }
}

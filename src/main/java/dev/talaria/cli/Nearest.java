package dev.talaria.cli;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Suggests the name that a mistyped one may have meant. */
final class Nearest {
  private static final int LONGEST = 200;

  private Nearest() {}

  /** A question with a space before it, or nothing if no name is near. */
  static String hint(String typed, Collection<String> names) {
    return names.stream()
        .filter(name ->
            typed.length() < LONGEST
                && name.length() < LONGEST
                && distance(typed, name) <= Math.max(2, typed.length() / 3))
        .min(Comparator.comparingInt(name -> distance(typed, name)))
        .map(name -> " Did you mean " + name + "?")
        .orElse("");
  }

  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}

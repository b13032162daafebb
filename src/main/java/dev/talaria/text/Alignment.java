package dev.talaria.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Lines up two sequences in bounded time. Items that occur once on each side anchor the alignment;
 * the gaps between them are aligned exactly while a budget lasts, and by position after that.
 */
public final class Alignment {
  private static final int BUDGET = 4_000_000;

  /** Two items that face each other, by index; -1 on the side that has none. */
  public record Pair(int left, int right) {}

  private final int[] left;
  private final int[] right;
  private final List<Pair> pairs = new ArrayList<>();
  private long budget = BUDGET;
  private int nextLeft;
  private int nextRight;

  private Alignment(int[] left, int[] right) {
    this.left = left;
    this.right = right;
  }

  /** Every index of both sides appears once, in order. Items that face each other may differ. */
  public static <T> List<Pair> of(List<T> left, List<T> right) {
    Map<T, Integer> numbers = new HashMap<>();
    ToIntFunction<T> number = item -> numbers.computeIfAbsent(item, _ -> numbers.size());
    Alignment alignment =
        new Alignment(
            left.stream().mapToInt(number).toArray(), right.stream().mapToInt(number).toArray());
    for (Pair anchor : alignment.anchors(numbers.size())) {
      alignment.alignUpTo(anchor.left(), anchor.right());
      alignment.match(anchor.left(), anchor.right());
    }
    alignment.alignUpTo(left.size(), right.size());
    return alignment.pairs;
  }

  /** The longest run, in order on both sides, of the items that each side has exactly once. */
  private List<Pair> anchors(int distinct) {
    int[] inLeft = onlyPlaces(left, distinct);
    int[] inRight = onlyPlaces(right, distinct);
    int[] tails = new int[left.length];
    int[] tailPlaces = new int[left.length];
    int[] previous = new int[left.length];
    int length = 0;
    for (int i = 0; i < left.length; i++) {
      if (inLeft[left[i]] >= 0 && inRight[left[i]] >= 0) {
        int at = -Arrays.binarySearch(tailPlaces, 0, length, inRight[left[i]]) - 1;
        tails[at] = i;
        tailPlaces[at] = inRight[left[i]];
        previous[i] = at == 0 ? -1 : tails[at - 1];
        length = Math.max(length, at + 1);
      }
    }
    List<Pair> anchors = new ArrayList<>();
    for (int i = length == 0 ? -1 : tails[length - 1]; i >= 0; i = previous[i]) {
      anchors.add(new Pair(i, inRight[left[i]]));
    }
    return anchors.reversed();
  }

  /** For each item its index, or a negative number if it is absent or repeated. */
  private static int[] onlyPlaces(int[] items, int distinct) {
    int[] places = new int[distinct];
    Arrays.fill(places, -1);
    for (int i = 0; i < items.length; i++) {
      places[items[i]] = places[items[i]] == -1 ? i : -2;
    }
    return places;
  }

  private void alignUpTo(int leftEnd, int rightEnd) {
    while (nextLeft < leftEnd && nextRight < rightEnd && left[nextLeft] == right[nextRight]) {
      match(nextLeft, nextRight);
    }
    int tail = 0;
    while (Math.min(leftEnd - nextLeft, rightEnd - nextRight) > tail
        && left[leftEnd - tail - 1] == right[rightEnd - tail - 1]) {
      tail++;
    }
    long cost = (long) (leftEnd - tail - nextLeft) * (rightEnd - tail - nextRight);
    if (cost > 0 && cost <= budget) {
      budget -= cost;
      matchCommon(leftEnd - tail, rightEnd - tail);
    }
    faceUpTo(leftEnd - tail, rightEnd - tail);
    faceUpTo(leftEnd, rightEnd);
  }

  /** Matches a longest common subsequence. */
  private void matchCommon(int leftEnd, int rightEnd) {
    int leftStart = nextLeft;
    int rightStart = nextRight;
    int rows = leftEnd - leftStart;
    int columns = rightEnd - rightStart;
    int[][] longest = new int[rows + 1][columns + 1];
    for (int i = rows - 1; i >= 0; i--) {
      for (int j = columns - 1; j >= 0; j--) {
        longest[i][j] =
            left[leftStart + i] == right[rightStart + j]
                ? longest[i + 1][j + 1] + 1
                : Math.max(longest[i + 1][j], longest[i][j + 1]);
      }
    }
    for (int i = 0, j = 0; i < rows && j < columns; ) {
      if (left[leftStart + i] == right[rightStart + j]) {
        match(leftStart + i++, rightStart + j++);
      } else if (longest[i + 1][j] >= longest[i][j + 1]) {
        i++;
      } else {
        j++;
      }
    }
  }

  private void match(int leftIndex, int rightIndex) {
    faceUpTo(leftIndex, rightIndex);
    pairs.add(new Pair(nextLeft++, nextRight++));
  }

  private void faceUpTo(int leftEnd, int rightEnd) {
    while (nextLeft < leftEnd || nextRight < rightEnd) {
      pairs.add(
          new Pair(nextLeft < leftEnd ? nextLeft++ : -1, nextRight < rightEnd ? nextRight++ : -1));
    }
  }
}

package dev.talaria.text;

import java.time.Duration;
import java.util.Locale;

/** Sizes, durations and counts as both front ends spell them. */
public final class Units {
  private Units() {}

  /** Such as {@code 412 B} or {@code 7.1 kB}. */
  public static String bytes(long count) {
    if (count < 1000) {
      return count + " B";
    }
    return count < 999_950 ? tenths(count / 1e3) + " kB" : tenths(count / 1e6) + " MB";
  }

  /** Such as {@code 0.4 ms}, {@code 84 ms} or {@code 2.5 s}. */
  public static String duration(Duration time) {
    if (time.toMillis() >= 1000) {
      return tenths(time.toMillis() / 1e3) + " s";
    }
    return (time.toMillis() < 10 ? tenths(time.toNanos() / 1e6) : time.toMillis()) + " ms";
  }

  /** Such as {@code 1 tool} or {@code 5,000 tools}, for nouns whose plural ends in s. */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** Estimates the tokens that a text costs a model, at four characters each. */
  public static long tokens(long characters) {
    return (characters + 3) / 4;
  }

  /** Cuts a text to at most {@code most} characters, marking the cut. */
  public static String shorten(String text, int most) {
    if (text.length() <= most) {
      return text;
    }
    return text.substring(0, most - (Character.isLowSurrogate(text.charAt(most - 1)) ? 2 : 1))
        + "…";
  }

  private static String tenths(double value) {
    long tenths = Math.round(value * 10);
    return tenths / 10 + (tenths % 10 == 0 ? "" : "." + tenths % 10);
  }
}

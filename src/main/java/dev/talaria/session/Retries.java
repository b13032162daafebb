package dev.talaria.session;

import java.time.Duration;

/** How often a lost connection is tried again, with waits that double from {@code first}. */
public record Retries(int tries, Duration first, Duration longest) {
  public static final Retries STANDARD =
      new Retries(5, Duration.ofSeconds(1), Duration.ofMinutes(1));
  public static final Retries NONE = new Retries(0, Duration.ZERO, Duration.ZERO);

  /** The wait before a retry, counted from 1. */
  Duration before(int attempt) {
    Duration doubled = first.multipliedBy(1L << Math.min(attempt - 1, 30));
    return doubled.compareTo(longest) < 0 ? doubled : longest;
  }
}

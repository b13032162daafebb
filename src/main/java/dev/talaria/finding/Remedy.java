package dev.talaria.finding;

import java.time.Instant;

/** A fix that Talaria can apply itself once the user has confirmed it. */
public sealed interface Remedy {
  /** Ends a process. Its start time tells it from a later one with the same id. */
  record EndProcess(long pid, Instant started, String command) implements Remedy {}

  /** Sets a key of the server's entry, such as {@code command} or {@code env.API_KEY}. */
  record SetKey(String key, String value) implements Remedy {}
}

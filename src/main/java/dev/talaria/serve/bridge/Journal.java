package dev.talaria.serve.bridge;

import dev.talaria.recording.Recording;
import dev.talaria.recording.Recordings;
import dev.talaria.serve.sdk.ToolFailure;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Numbers the events of all recordings in the order in which the bridge first saw them. A number
 * never changes, so a cursor can neither miss an event nor repeat one.
 */
final class Journal {
  /** Consecutive events of one conversation, from {@code first} up to but without {@code end}. */
  record Run(String conversation, int first, int end) {}

  private record Seen(long bytes, int events) {}

  private final Conversations conversations;
  private final Map<Path, Seen> seen = new HashMap<>();
  private final NavigableMap<Long, Run> runs = new TreeMap<>();
  private long size;

  /** What is recorded already is not new, and is left out. */
  Journal(Conversations conversations) {
    this.conversations = conversations;
    for (Path file : conversations.automaticFiles()) {
      long bytes = file.toFile().length();
      Optional<Recordings.Summary> summary = Recordings.describe(file);
      summary.ifPresent(
          known -> seen.put(file, new Seen(bytes, known.live() ? count(file, 0) : 0)));
    }
  }

  /** Numbers what has been recorded since the last look, and returns the count of all. */
  synchronized long catchUp() {
    for (Path file : conversations.automaticFiles()) {
      long bytes = file.toFile().length();
      Seen before = seen.getOrDefault(file, new Seen(0, 0));
      if (bytes != before.bytes()) {
        int events = count(file, before.events());
        seen.put(file, new Seen(bytes, events));
        if (events > before.events()) {
          runs.put(size, new Run(Conversations.id(file), before.events(), events));
          size += events - before.events();
        }
      }
    }
    return size;
  }

  /** The rest of the run that holds a number. */
  synchronized Run from(long number) {
    Map.Entry<Long, Run> holding = Objects.requireNonNull(runs.floorEntry(number));
    Run run = holding.getValue();
    return new Run(run.conversation(), run.first() + (int) (number - holding.getKey()), run.end());
  }

  private int count(Path file, int known) {
    if (Recordings.describe(file)
        .filter(summary -> conversations.covers(summary.header()))
        .isEmpty()) {
      return known;
    }
    try {
      return conversations.read(Conversations.id(file), Recording::size);
    } catch (ToolFailure prunedMeanwhile) {
      return known;
    }
  }
}

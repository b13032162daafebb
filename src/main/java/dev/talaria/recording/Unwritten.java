package dev.talaria.recording;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;

/** The newest of the events that the disk would not take, so that they can still be shown. */
final class Unwritten {
  private static final long MOST_BYTES = 32 << 20;
  private static final int OVERHEAD = 128;

  private final SequencedMap<Integer, Event> events = new LinkedHashMap<>();
  private long bytes;

  synchronized void keep(Event event) {
    if (cost(event) > MOST_BYTES) {
      return;
    }
    events.put(event.seq(), event);
    bytes += cost(event);
    while (bytes > MOST_BYTES) {
      bytes -= cost(events.pollFirstEntry().getValue());
    }
  }

  synchronized Optional<Event> get(int seq) {
    return Optional.ofNullable(events.get(seq));
  }

  private static long cost(Event event) {
    return (long) event.bytes().length + OVERHEAD;
  }
}

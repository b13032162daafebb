package dev.talaria.transport.http;

import dev.talaria.transport.TransportException;
import dev.talaria.transport.web.Cancellation;
import dev.talaria.transport.web.WebResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** The stream on which a server sends what belongs to no request. It need not offer one. */
final class ListeningStream {
  /** The next message waits this long for the stream, so that nothing sent on it is missed. */
  private static final Duration HEAD_START = Duration.ofMillis(250);

  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  private final Endpoint endpoint;
  private final Inbound inbound;
  private final AtomicReference<Cancellation> current = new AtomicReference<>(new Cancellation());

  ListeningStream(Endpoint endpoint, Inbound inbound) {
    this.endpoint = endpoint;
    this.inbound = inbound;
  }

  void start() {
    Cancellation cancellation = new Cancellation();
    current.getAndSet(cancellation).cancel();
    Cancellation headStart = new Cancellation();
    Thread.ofVirtual().name("http listen").start(() -> run(cancellation, headStart::cancel));
    boolean _ = headStart.pause(HEAD_START);
  }

  void stop() {
    Objects.requireNonNull(current.get()).cancel();
  }

  private void run(Cancellation cancellation, Runnable opened) {
    WebResponse first;
    try {
      first = endpoint.listen("", cancellation);
    } catch (TransportException e) {
      return; // The exchange is in the traffic, and requests work without this stream.
    } finally {
      opened.run();
    }
    try {
      if (first.isEventStream()) {
        keepOpen(first, cancellation);
      }
    } catch (TransportException e) {
      if (!cancellation.cancelled()) {
        inbound.lost(e);
      }
    }
  }

  /** Reconnects whenever the stream ends, and ever more slowly while it ends at once. */
  private void keepOpen(WebResponse first, Cancellation cancellation) throws TransportException {
    EventStream stream = new EventStream();
    WebResponse response = first;
    Duration backoff = Duration.ZERO;
    while (response.isEventStream() || response.status() == 409 || response.status() >= 500) {
      Instant since = Instant.now();
      String before = stream.lastId();
      if (response.isEventStream()) {
        stream.read(response, item -> inbound.receive(item, ""));
      }
      boolean useful =
          !stream.lastId().equals(before) || Instant.now().isAfter(since.plus(LONGEST_PAUSE));
      backoff = useful ? Duration.ZERO : backoff;
      if (!cancellation.pause(stream.retry().plus(backoff))) {
        return;
      }
      backoff = Collections.min(List.of(backoff.multipliedBy(2).plusSeconds(1), LONGEST_PAUSE));
      response = endpoint.listen(stream.lastId(), cancellation);
    }
    // A request under way meets the same answer, and renews the session without a break.
    if (HttpFailures.isExpired(response) && inbound.underWay().noneMatch(Delivery::awaitsAnswer)) {
      throw HttpFailures.expired(response);
    }
  }
}

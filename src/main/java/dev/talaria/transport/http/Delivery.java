package dev.talaria.transport.http;

import dev.talaria.recording.Role;
import dev.talaria.transport.Outgoing;
import dev.talaria.transport.web.Cancellation;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** One message on its way, and what has become of it. */
final class Delivery {
  /** How long a stream may stay open after its answer. Letting it end saves its connection. */
  private static final Duration LINGER = Duration.ofSeconds(2);

  private final Outgoing message;
  private final Cancellation cancellation = new Cancellation();
  private final CountDownLatch handedOver = new CountDownLatch(1);
  private volatile boolean answered;

  Delivery(Outgoing message) {
    this.message = message;
  }

  Outgoing message() {
    return message;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  /** The id whose answer is awaited, or nothing for a message that gets none. */
  String id() {
    return message.envelope().role() == Role.REQUEST ? message.envelope().id() : "";
  }

  boolean is(String method) {
    return message.envelope().method().equals(method);
  }

  boolean awaitsAnswer() {
    return !id().isEmpty() && !answered && !cancellation.cancelled();
  }

  boolean answered() {
    return answered;
  }

  void markAnswered() {
    answered = true;
    cancellation.after(LINGER);
  }

  /** Notes that the server has the message, or never will. */
  void markHandedOver() {
    handedOver.countDown();
  }

  /** Waits until the server has the message, but not for ever. */
  void awaitHandedOver(Duration most) {
    try {
      boolean _ = handedOver.await(most.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

package dev.talaria.session;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** The time that counts towards timeouts. It stands still while a person is being asked. */
final class Stopwatch {
  private long origin = System.nanoTime();
  private long pausedAt;
  private int pauses;

  synchronized Duration now() {
    return Duration.ofNanos((pauses > 0 ? pausedAt : System.nanoTime()) - origin);
  }

  synchronized void pause() {
    if (pauses++ == 0) {
      pausedAt = System.nanoTime();
    }
  }

  synchronized void resume() {
    if (pauses > 0 && --pauses == 0) {
      origin += System.nanoTime() - pausedAt;
    }
  }

  /** Waits until something is done, or until a deadline on this watch, which may move meanwhile. */
  boolean await(Future<?> something, Supplier<Duration> deadline) throws InterruptedException {
    while (!something.isDone()) {
      long nanos = deadline.get().minus(now()).toNanos();
      if (nanos <= 0) {
        return false;
      }
      try {
        something.get(Math.max(nanos, 20_000_000), TimeUnit.NANOSECONDS);
      } catch (TimeoutException | ExecutionException lookAgain) {
        // The loop's condition tells which it was.
      }
    }
    return true;
  }
}

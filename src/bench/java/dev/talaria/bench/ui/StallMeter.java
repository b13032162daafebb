package dev.talaria.bench.ui;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps asking the FX thread for a moment of its time, and remembers the longest wait. */
final class StallMeter {
  private static final Duration BETWEEN_QUESTIONS = Duration.ofMillis(4);

  private final Thread thread = Thread.ofPlatform().daemon().name("meter").unstarted(this::run);
  private final AtomicLong longest = new AtomicLong();
  private volatile boolean stopped;

  void start() {
    thread.start();
  }

  /** Returns the longest wait, counting one that is under way. */
  Duration stop() {
    stopped = true;
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return Duration.ofNanos(longest.get());
  }

  private void run() {
    while (!stopped) {
      long asked = System.nanoTime();
      longest.accumulateAndGet(Controls.ask(System::nanoTime) - asked, Math::max);
      Controls.pause(BETWEEN_QUESTIONS);
    }
  }
}

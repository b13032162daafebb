package dev.talaria.transport.web;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Stops a series of blocking steps from another thread. An interrupt would do it too, but would
 * also close any file that the thread happens to be using.
 */
public final class Cancellation {
  private final CountDownLatch cancelled = new CountDownLatch(1);
  private final CompletableFuture<Boolean> deadline = new CompletableFuture<>();
  private volatile Runnable stop = () -> {};

  public void cancel() {
    cancelled.countDown();
    stop.run();
  }

  public boolean cancelled() {
    return cancelled.getCount() == 0;
  }

  /** Says how to stop the step that starts now. It may be run twice. */
  public void stopWith(Runnable action) {
    stop = action;
    if (cancelled()) {
      action.run();
    }
  }

  /** Cancels after a while, unless {@link #disarm} comes first. */
  @SuppressWarnings("FutureReturnValueIgnored") // Cancelling does not fail.
  public Cancellation after(Duration time) {
    deadline
        .completeOnTimeout(true, time.toMillis(), TimeUnit.MILLISECONDS)
        .thenAccept(due -> {
          if (due) {
            cancel();
          }
        });
    return this;
  }

  public void disarm() {
    deadline.complete(false);
  }

  /** Waits, and returns whether the work may go on. */
  public boolean pause(Duration time) {
    try {
      return !cancelled.await(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}

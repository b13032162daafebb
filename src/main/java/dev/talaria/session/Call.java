package dev.talaria.session;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A request under way on a thread of its own, through all its rounds. */
public final class Call {
  /** What the thread does. It is interrupted to cancel. */
  interface Work {
    Answer run(Consumer<Progress> progress) throws NoAnswer;
  }

  private final CompletableFuture<Answer> outcome = new CompletableFuture<>();
  private final List<Consumer<Progress>> watchers = new ArrayList<>();
  private final long startNanos = System.nanoTime();
  private final Thread thread;
  private @Nullable Progress latest;

  private Call(Work work) {
    thread = Thread.ofVirtual().name("call").unstarted(() -> run(work));
  }

  static Call start(Work work) {
    Call call = new Call(work);
    call.thread.start();
    return call;
  }

  private void run(Work work) {
    try {
      outcome.complete(work.run(this::report));
    } catch (NoAnswer | RuntimeException | Error e) {
      outcome.completeExceptionally(e);
    }
  }

  /** Blocks until the answer. Interrupting the waiting thread cancels the call. */
  public Answer await() throws NoAnswer {
    try {
      return outcome.get();
    } catch (InterruptedException e) {
      cancel();
      Thread.currentThread().interrupt();
      throw NoAnswer.cancellation();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof NoAnswer none) {
        throw none;
      }
      throw new IllegalStateException(e.getCause());
    }
  }

  /** Stops waiting, and tells the server as its revision demands. It does not block. */
  public void cancel() {
    thread.interrupt();
  }

  void whenDone(Runnable action) {
    CompletableFuture<Answer> _ = outcome.whenComplete((_, _) -> action.run());
  }

  /** Waits a while for the call to end, whatever its outcome. */
  void awaitEnd(Duration patience) {
    try {
      thread.join(patience);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public boolean isDone() {
    return outcome.isDone();
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  /** Reports the latest progress, if there was any, and all that follows, on any thread. */
  public synchronized Call onProgress(Consumer<Progress> watcher) {
    watchers.add(watcher);
    if (latest != null) {
      watcher.accept(latest);
    }
    return this;
  }

  private synchronized void report(Progress progress) {
    latest = progress;
    watchers.forEach(watcher -> watcher.accept(progress));
  }
}

package dev.talaria.ui.base;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;

/**
 * The one way onto the FX thread. Work is queued from any thread and runs in order, as one batch a
 * frame. Nothing ticks while the queue is empty.
 */
public final class Fx {
  private static final Queue<Runnable> QUEUE = new ConcurrentLinkedQueue<>();
  private static final Queue<Runnable> TURNS = new ArrayDeque<>();
  private static final AtomicBoolean AWAKE = new AtomicBoolean();
  private static final AnimationTimer FRAMES =
      new AnimationTimer() {
        @Override
        public void handle(long now) {
          deliver();
        }
      };

  /** Background work that has no result. */
  @FunctionalInterface
  public interface Work {
    void run() throws Exception;
  }

  private Fx() {}

  /** Runs an action on the FX thread, with the next frame. */
  public static void later(Runnable action) {
    QUEUE.add(action);
    if (AWAKE.compareAndSet(false, true)) {
      Platform.runLater(FRAMES::start);
    }
  }

  /** Runs an action on the FX thread outside any frame or event, even if no frame follows. */
  public static void betweenEvents(Runnable action) {
    Platform.runLater(action);
  }

  /** As {@link #later}, but not before some time has passed. */
  public static void after(Duration delay, Runnable action) {
    CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS, Fx::later)
        .execute(action);
  }

  /** Runs a heavy action in a frame of its own, after those that wait. Call it on the FX thread. */
  public static void inTurn(Runnable action) {
    TURNS.add(action);
    if (TURNS.size() == 1) {
      later(Fx::takeTurn);
    }
  }

  private static void takeTurn() {
    try {
      TURNS.element().run();
    } finally {
      TURNS.remove();
      if (!TURNS.isEmpty()) {
        later(Fx::takeTurn);
      }
    }
  }

  /** Returns a trigger for any thread. However often it fires, the action runs once a frame. */
  public static Runnable coalesced(Runnable action) {
    AtomicBoolean queued = new AtomicBoolean();
    Runnable delivery =
        () -> {
          queued.set(false);
          action.run();
        };
    return () -> {
      if (!queued.get() && queued.compareAndSet(false, true)) {
        later(delivery);
      }
    };
  }

  /** As {@link #coalesced}, but with a rest after each run: for what a flood would redraw. */
  public static Runnable paced(Duration rest, Runnable action) {
    AtomicBoolean queued = new AtomicBoolean();
    AtomicLong restedAt = new AtomicLong(System.nanoTime());
    Runnable delivery =
        () -> {
          restedAt.set(System.nanoTime() + rest.toNanos());
          queued.set(false);
          action.run();
        };
    return () -> {
      if (!queued.get() && queued.compareAndSet(false, true)) {
        after(Duration.ofNanos(restedAt.get() - System.nanoTime()), delivery);
      }
    };
  }

  /** Returns a sink for any thread. Its items reach the receiver in order, a list a frame. */
  public static <T> Consumer<T> batched(Consumer<List<T>> receiver) {
    BlockingQueue<T> items = new LinkedBlockingQueue<>();
    Runnable trigger =
        coalesced(() -> {
          List<T> batch = new ArrayList<>();
          if (items.drainTo(batch) > 0) {
            receiver.accept(batch);
          }
        });
    return item -> {
      items.add(item);
      trigger.run();
    };
  }

  /** Does work on a virtual thread, and hands its outcome or its failure to the FX thread. */
  public static <T> void background(
      Callable<T> work, Consumer<? super T> done, Consumer<Throwable> failed) {
    Thread.startVirtualThread(() -> {
      try {
        T outcome = work.call();
        later(() -> done.accept(outcome));
      } catch (Exception | OutOfMemoryError | StackOverflowError e) {
        later(() -> failed.accept(e));
      }
    });
  }

  /** Does work on a virtual thread, and hands only a failure to the FX thread. */
  public static void background(Work work, Consumer<Throwable> failed) {
    background(
        () -> {
          work.run();
          return true;
        },
        _ -> {},
        failed);
  }

  private static void deliver() {
    // What an action queues belongs to the next frame.
    for (int due = QUEUE.size(); due > 0; due--) {
      try {
        QUEUE.remove().run();
      } catch (RuntimeException e) {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
      }
    }
    AWAKE.set(false);
    if (QUEUE.isEmpty() || !AWAKE.compareAndSet(false, true)) {
      FRAMES.stop();
    }
  }
}

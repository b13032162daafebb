package dev.talaria.serve.proxy;

import dev.talaria.recording.Recorder;
import dev.talaria.transport.Splitter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * Passes streams on as they come, and records copies on a thread of its own. Framing a message and
 * writing it down take as long as a quick server's answer, so forwarding does not wait for them.
 */
final class Scribe {
  private static final long GATHERING_NANOS = 2_000_000;
  private static final long PAUSE_NANOS = 250_000_000;
  private static final int MOST_BEHIND = 32 << 20;

  /** Bytes as they were read; none at the end of their stream. */
  @SuppressWarnings("ArrayRecordComponent") // It is a copy already, and is never compared.
  private record Chunk(Splitter splitter, byte[] bytes, long micros) {}

  private final Recorder recorder;
  private final Queue<Chunk> chunks = new ConcurrentLinkedQueue<>();
  private final Semaphore room = new Semaphore(MOST_BEHIND);
  private final Map<Splitter, Long> unfinishedSince = new HashMap<>();
  private final AtomicBoolean due = new AtomicBoolean();
  private final Thread thread =
      Thread.ofPlatform().daemon().name("proxy-disk").unstarted(this::run);
  private volatile boolean stopped;
  private boolean failed;

  private Scribe(Recorder recorder) {
    this.recorder = recorder;
  }

  static Scribe start(Recorder recorder) {
    Scribe scribe = new Scribe(recorder);
    scribe.thread.start();
    return scribe;
  }

  /** Copies until the input ends. If the reader goes first, it says so and reads on. */
  void pump(InputStream in, OutputStream out, Splitter splitter, Runnable onReaderGone) {
    byte[] buffer = new byte[1 << 16];
    boolean delivering = true;
    try {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        // The copy goes first, so that no answer is recorded before its request.
        note(splitter, Arrays.copyOf(buffer, count));
        if (delivering && !deliver(buffer, count, out)) {
          delivering = false;
          onReaderGone.run();
        }
      }
    } catch (IOException closed) {
      // A pipe is closed when its process ends, which is reported by itself.
    }
    note(splitter, new byte[0]);
  }

  private static boolean deliver(byte[] bytes, int count, OutputStream out) {
    try {
      out.write(bytes, 0, count);
      out.flush();
      return true;
    } catch (IOException readerGone) {
      return false;
    }
  }

  private void note(Splitter splitter, byte[] bytes) {
    room.acquireUninterruptibly(bytes.length);
    chunks.add(new Chunk(splitter, bytes, recorder.micros()));
    if (!due.getAndSet(true)) {
      LockSupport.unpark(thread);
    }
  }

  private void run() {
    while (!stopped) {
      if (due.get()) {
        LockSupport.parkNanos(GATHERING_NANOS);
      }
      due.set(false);
      if (catchUp()) {
        LockSupport.parkNanos(PAUSE_NANOS);
      } else if (!due.get() && !stopped) {
        LockSupport.park();
      }
    }
  }

  /** Records all that has been read, and returns whether an unfinished line is left waiting. */
  synchronized boolean catchUp() {
    for (Chunk chunk = chunks.poll(); chunk != null; chunk = chunks.poll()) {
      record(chunk);
      room.release(chunk.bytes().length);
    }
    for (Splitter splitter : List.copyOf(unfinishedSince.keySet())) {
      if (System.nanoTime() - unfinishedSince.getOrDefault(splitter, 0L) >= PAUSE_NANOS) {
        unfinishedSince.remove(splitter);
        guarded(splitter::pause);
      }
    }
    guarded(recorder::flush);
    return !unfinishedSince.isEmpty();
  }

  private void record(Chunk chunk) {
    Splitter splitter = chunk.splitter();
    byte[] bytes = chunk.bytes();
    Runnable step = bytes.length == 0 ? splitter::end : () -> splitter.feed(bytes, 0, bytes.length);
    guarded(() -> recorder.asOf(chunk.micros(), step));
    if (splitter.holding()) {
      unfinishedSince.put(splitter, System.nanoTime());
    } else {
      unfinishedSince.remove(splitter);
    }
  }

  /** Whatever happens to the recording, the host keeps its server. */
  private void guarded(Runnable step) {
    try {
      if (!failed) {
        step.run();
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      failed = true;
    }
  }

  void stop() {
    stopped = true;
    LockSupport.unpark(thread);
    catchUp();
  }
}

package dev.talaria.transport;

import dev.talaria.recording.Recorder;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Slows the reader of a pipe down to one read in half a millisecond while events pour in. Waking a
 * reader for every line costs the server more than writing the line, and the recording a write
 * each. Answers to a quick run of requests are no flood, and are never held up.
 */
final class FloodPace {
  private static final int READS_IN_A_ROW = 32;
  private static final long ROW_GAP_NANOS = 5_000_000;
  private static final long PAUSE_NANOS = 500_000;
  private static final int WORTH_READING = 8192;

  private final InputStream pipe;
  private final Recorder recorder;
  private final AtomicInteger inARow = new AtomicInteger();
  private long lastRead = System.nanoTime();
  private int events;

  FloodPace(InputStream pipe, Recorder recorder) {
    this.pipe = pipe;
    this.recorder = recorder;
  }

  /** Feeds the whole pipe to a splitter, and flushes the recorder after every read. */
  void drainInto(Splitter splitter) {
    splitter.drain(pipe, this::afterRead);
  }

  /** Says that something was sent, so that what comes next may be its answer. */
  void expectAnswer() {
    inARow.set(0);
  }

  private void afterRead() {
    recorder.flush();
    int before = events;
    events = recorder.recording().size();
    if (events == before || System.nanoTime() - lastRead > ROW_GAP_NANOS) {
      inARow.set(0);
    } else if (inARow.incrementAndGet() > READS_IN_A_ROW && littleWaits()) {
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    lastRead = System.nanoTime();
  }

  private boolean littleWaits() {
    try {
      return pipe.available() < WORTH_READING;
    } catch (IOException closed) {
      return false;
    }
  }
}

package dev.talaria.transport;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;

/** Cuts a stream of bytes into frames, however the bytes arrive. One thread feeds it. */
public interface Splitter {
  void feed(byte[] bytes, int from, int to);

  /** Whether it holds something that it would give up if the stream paused. */
  boolean holding();

  /** The stream has paused. */
  void pause();

  /** The stream has ended. */
  void end();

  /** Feeds a whole stream to this splitter, running {@code afterEach} after every step. */
  default void drain(InputStream in, Runnable afterEach) {
    byte[] buffer = new byte[1 << 16];
    try (in) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        feed(buffer, 0, count);
        afterEach.run();
        if (holding() && staysSilent(in)) {
          pause();
          afterEach.run();
        }
      }
    } catch (IOException closed) {
      // The pipe is closed when its process ends, which is reported by itself.
    }
    end();
    afterEach.run();
  }

  /** Returns where the next line feed is, or {@code to}. */
  static int lineEnd(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] != '\n') {
      at++;
    }
    return at;
  }

  /** A pipe cannot be read with a time limit, so look at it for a quarter of a second. */
  private static boolean staysSilent(InputStream in) throws IOException {
    for (long nanos = 30_000; nanos < 200_000_000; nanos *= 2) {
      if (in.available() > 0) {
        return false;
      }
      LockSupport.parkNanos(nanos);
    }
    return in.available() == 0;
  }
}

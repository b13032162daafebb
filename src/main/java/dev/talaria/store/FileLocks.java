package dev.talaria.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Lets Talaria's threads and processes take turns at changing a file. */
public final class FileLocks {
  /** A file lock is held by the whole JVM, so its threads take turns first. */
  private static final Object TURN = new Object();

  /** What is done while the lock is held. */
  @FunctionalInterface
  public interface Work<T> {
    T run() throws IOException;
  }

  private FileLocks() {}

  /** Waits for the lock on a file that exists only to be locked, and does the work. */
  public static <T> T holding(Path lock, Work<T> work) throws IOException {
    synchronized (TURN) {
      try (FileChannel channel = open(lock);
          FileLock _ = channel.lock()) {
        return work.run();
      }
    }
  }

  private static FileChannel open(Path lock) throws FileProblem {
    try {
      return PrivateFiles.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw FileProblem.of(lock, e);
    }
  }
}

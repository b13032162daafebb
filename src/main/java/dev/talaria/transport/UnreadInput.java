package dev.talaria.transport;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Tells a server that exits on the era probe from one that dies before it reads anything, so that
 * only the first is started a second time. On Linux it looks into the server's stdin pipe without
 * taking from it. Elsewhere it cannot tell.
 */
final class UnreadInput {
  private final @Nullable InputStream pipe;
  private final AtomicLong written = new AtomicLong();

  UnreadInput(Process process) {
    pipe = open(process.pid());
  }

  private static @Nullable InputStream open(long pid) {
    try {
      boolean isPipe =
          ProcessTree.descriptor(pid, "0").filter(name -> name.startsWith("pipe:")).isPresent();
      return isPipe ? new FileInputStream("/proc/" + pid + "/fd/0") : null;
    } catch (IOException gone) {
      return null;
    }
  }

  void written(int bytes) {
    written.addAndGet(bytes);
  }

  boolean mayHaveBeenRead() {
    try {
      return written.get() > (pipe == null ? 0 : pipe.available());
    } catch (IOException closed) {
      return true;
    }
  }

  void close() {
    try {
      if (pipe != null) {
        pipe.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

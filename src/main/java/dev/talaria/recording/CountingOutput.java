package dev.talaria.recording;

import java.io.IOException;
import java.io.OutputStream;

/** A buffer without locks in front of a file, which knows how far the file will reach. */
final class CountingOutput extends OutputStream {
  private final OutputStream file;
  private final byte[] buffer = new byte[1 << 16];
  private int buffered;
  private long flushed;

  CountingOutput(OutputStream file) {
    this.file = file;
  }

  long position() {
    return flushed + buffered;
  }

  @Override
  public void write(int next) throws IOException {
    if (buffered == buffer.length) {
      flush();
    }
    buffer[buffered++] = (byte) next;
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    int done = 0;
    while (done < length) {
      if (buffered == buffer.length) {
        flush();
      }
      int count = Math.min(length - done, buffer.length - buffered);
      System.arraycopy(bytes, from + done, buffer, buffered, count);
      buffered += count;
      done += count;
    }
  }

  @Override
  public void flush() throws IOException {
    file.write(buffer, 0, buffered);
    flushed += buffered;
    buffered = 0;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}

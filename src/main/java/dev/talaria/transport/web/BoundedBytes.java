package dev.talaria.transport.web;

import dev.talaria.store.Units;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Collects bytes up to a limit. It grows in pieces, so it never holds a half-empty doubling. */
public final class BoundedBytes {
  private static final int FIRST_PIECE = 512;
  private static final int LARGEST_PIECE = 256 * 1024;

  private final int limit;
  private final List<byte[]> full = new ArrayList<>();
  private byte[] piece = new byte[FIRST_PIECE];
  private int used;
  private int size;

  /** More bytes came than the limit allows. */
  public static final class TooLarge extends IOException {
    public TooLarge(int limit) {
      super("it is larger than " + Units.bytes(limit));
    }
  }

  public BoundedBytes(int limit) {
    this.limit = limit;
  }

  /** Reads a stream to its end. */
  public static byte[] read(InputStream in, int limit) throws IOException {
    BoundedBytes bytes = new BoundedBytes(limit);
    byte[] buffer = new byte[16 * 1024];
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      bytes.add(buffer, 0, count);
    }
    return bytes.take();
  }

  public void add(byte[] source, int from, int to) throws TooLarge {
    if (to - from > limit - size) {
      throw new TooLarge(limit);
    }
    size += to - from;
    for (int next = from; next < to; ) {
      if (used == piece.length) {
        full.add(piece);
        piece = new byte[Math.min(piece.length * 4, LARGEST_PIECE)];
        used = 0;
      }
      int count = Math.min(to - next, piece.length - used);
      System.arraycopy(source, next, piece, used, count);
      used += count;
      next += count;
    }
  }

  /** Returns what was collected, and starts afresh. */
  public byte[] take() {
    ByteBuffer all = ByteBuffer.allocate(size);
    full.forEach(all::put);
    all.put(piece, 0, used);
    full.clear();
    used = 0;
    size = 0;
    return all.array();
  }
}

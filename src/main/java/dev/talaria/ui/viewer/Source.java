package dev.talaria.ui.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A text in the form it already has, so that showing a huge one makes no second copy. */
sealed interface Source {
  int length();

  /** The character or byte at an offset; ASCII is the same in both. */
  int unit(int at);

  /** The columns that a unit adds: none if it continues a character, so no row may start there. */
  int width(int at);

  String slice(int from, int to);

  /** Offsets count UTF-16 units. */
  record Chars(String text) implements Source {
    private static final char FIRST_WIDE = 0x2e80;

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public int unit(int at) {
      return text.charAt(at);
    }

    @Override
    public int width(int at) {
      char c = text.charAt(at);
      if (c < FIRST_WIDE) {
        return 1;
      }
      return at > 0 && Character.isSurrogatePair(text.charAt(at - 1), c) ? 0 : 2;
    }

    @Override
    public String slice(int from, int to) {
      return text.substring(from, to);
    }
  }

  /** Offsets count bytes. */
  final class Utf8 implements Source {
    private static final int FIRST_WIDE = 0xe3;

    private final byte[] bytes;

    Utf8(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public int length() {
      return bytes.length;
    }

    @Override
    public int unit(int at) {
      return bytes[at] & 0xff;
    }

    @Override
    public int width(int at) {
      if (!isTrailing(at)) {
        return unit(at) < FIRST_WIDE ? 1 : 2;
      }
      boolean stray = at >= 3 && isTrailing(at - 1) && isTrailing(at - 2) && isTrailing(at - 3);
      return stray ? 1 : 0;
    }

    private boolean isTrailing(int at) {
      return (bytes[at] & 0xc0) == 0x80;
    }

    @Override
    public String slice(int from, int to) {
      return new String(bytes, from, to - from, UTF_8);
    }
  }
}

package dev.talaria.ui.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.talaria.ui.viewer.Row;
import dev.talaria.ui.viewer.Rows;
import java.util.HexFormat;
import java.util.List;

/** Bytes in hexadecimal beside their ASCII, for content that is not UTF-8. */
final class HexRows implements Rows {
  private static final int WIDTH = 8;

  private final byte[] bytes;

  HexRows(byte[] bytes) {
    this.bytes = bytes;
  }

  @Override
  public int size() {
    return Math.ceilDiv(bytes.length, WIDTH);
  }

  @Override
  public Row read(int index) {
    int from = index * WIDTH;
    int to = Math.min(bytes.length, from + WIDTH);
    String hex = HexFormat.ofDelimiter(" ").formatHex(bytes, from, to);
    String ascii = new String(bytes, from, to - from, ISO_8859_1).replaceAll("[^ -~]", ".");
    return new Row(
        List.of(
            new Row.Span(HexFormat.of().toHexDigits(from) + "  ", "json-punctuation"),
            new Row.Span(hex + " ".repeat(3 * WIDTH + 1 - hex.length()), ""),
            new Row.Span(ascii, "json-key")),
        false);
  }
}

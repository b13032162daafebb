package dev.talaria.config.syntax;

import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Feeds snakeyaml a text that is already in memory. Its own reader copies a long scalar again for
 * every kilobyte, and counts code points; the marks of this one are offsets into the text.
 */
final class YamlCursor extends StreamReader {
  private static final int[] NO_SNIPPET = {};

  private final int[] codePoints;
  private int at;
  private int offset;
  private int line;
  private int column;

  YamlCursor(String text) {
    super("");
    this.codePoints = text.codePoints().toArray();
  }

  @Override
  public Mark getMark() {
    return new Mark("config", offset, line, column, NO_SNIPPET, 0);
  }

  @Override
  public void forward(int length) {
    for (int left = length; left > 0 && at < codePoints.length; left--) {
      int c = codePoints[at++];
      offset += Character.charCount(c);
      boolean lineEnd =
          c == '\n' || c == 0x85 || c == 0x2028 || c == 0x2029 || (c == '\r' && peek() != '\n');
      line += lineEnd ? 1 : 0;
      column = lineEnd ? 0 : column + 1;
    }
  }

  @Override
  public int peek() {
    return peek(0);
  }

  @Override
  public int peek(int ahead) {
    return at + ahead < codePoints.length ? codePoints[at + ahead] : 0;
  }

  @Override
  public String prefix(int length) {
    return new String(codePoints, at, Math.min(length, codePoints.length - at));
  }

  @Override
  public String prefixForward(int length) {
    String prefix = prefix(length);
    forward(length);
    return prefix;
  }

  @Override
  public int getIndex() {
    return offset;
  }

  @Override
  public int getLine() {
    return line;
  }

  @Override
  public int getColumn() {
    return column;
  }
}

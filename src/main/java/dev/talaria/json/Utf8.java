package dev.talaria.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;

/** Tells UTF-8 from other bytes, and makes the others readable. */
public final class Utf8 {
  private Utf8() {}

  public static boolean isValid(byte[] bytes) {
    int at = 0;
    // Nearly all text is ASCII, which shows for eight bytes at one look.
    while (at + 8 <= bytes.length
        && (bytes[at]
                | bytes[at + 1]
                | bytes[at + 2]
                | bytes[at + 3]
                | bytes[at + 4]
                | bytes[at + 5]
                | bytes[at + 6]
                | bytes[at + 7])
            >= 0) {
      at += 8;
    }
    while (at < bytes.length) {
      int length = bytes[at] >= 0 ? 1 : sequence(bytes, at);
      if (length == 0) {
        return false;
      }
      at += length;
    }
    return true;
  }

  /** Returns valid bytes as they are; else reads each stray byte as Windows-1252 would. */
  public static byte[] repair(byte[] bytes) {
    if (isValid(bytes)) {
      return bytes;
    }
    Charset western = Charset.forName("windows-1252");
    ByteArrayOutputStream repaired = new ByteArrayOutputStream(bytes.length + 16);
    int at = 0;
    while (at < bytes.length) {
      int length = bytes[at] >= 0 ? 1 : sequence(bytes, at);
      if (length == 0) {
        repaired.writeBytes(new String(bytes, at++, 1, western).getBytes(UTF_8));
      } else {
        repaired.write(bytes, at, length);
        at += length;
      }
    }
    return repaired.toByteArray();
  }

  /** The length of the multi-byte sequence at an index, or 0 if there is none. */
  private static int sequence(byte[] bytes, int at) {
    int lead = bytes[at] & 0xff;
    int length = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (length == 0 || at + length > bytes.length) {
      return 0;
    }
    int second = bytes[at + 1] & 0xff;
    int least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    int most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    if (second < least || second > most) {
      return 0;
    }
    for (int i = 2; i < length; i++) {
      if ((bytes[at + i] & 0xc0) != 0x80) {
        return 0;
      }
    }
    return length;
  }
}

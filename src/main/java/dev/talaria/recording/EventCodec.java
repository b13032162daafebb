package dev.talaria.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.talaria.json.Json;
import dev.talaria.json.JsonStrings;
import dev.talaria.json.Utf8;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Turns an event into its line of the file, and back. */
final class EventCodec {
  private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);

  private EventCodec() {}

  static void write(Event event, OutputStream out) throws IOException {
    StringBuilder start =
        new StringBuilder(64).append("{\"t\":").append(event.micros() / 1_000_000).append('.');
    start.append(Long.toString(1_000_000 + event.micros() % 1_000_000), 1, 7);
    start.append(",\"dir\":\"").append(event.direction().label());
    start.append("\",\"kind\":\"").append(event.kind().label());
    if (!event.kind().holdsBytes()) {
      ascii(out, start.append("\",\"data\":"));
      out.write(event.bytes());
    } else if (Utf8.isValid(event.bytes())) {
      ascii(out, start.append("\",\"text\":\""));
      escape(event.bytes(), out);
      out.write('"');
    } else {
      ascii(out, start.append("\",\"base64\":\""));
      out.write(Base64.getEncoder().encode(event.bytes()));
      out.write('"');
    }
    out.write('}');
    out.write('\n');
  }

  private static void ascii(OutputStream out, StringBuilder text) throws IOException {
    out.write(text.toString().getBytes(ISO_8859_1));
  }

  private static void escape(byte[] text, OutputStream out) throws IOException {
    int from = 0;
    for (int at = 0; at < text.length; at++) {
      byte next = text[at];
      if (next == '"' || next == '\\') {
        out.write(text, from, at - from);
        out.write('\\');
        from = at;
      } else if (next >= 0 && next < ' ') {
        out.write(text, from, at - from);
        out.write(
            next == '\n'
                ? new byte[] {'\\', 'n'}
                : new byte[] {'\\', 'u', '0', '0', HEX[next >> 4], HEX[next & 15]});
        from = at + 1;
      }
    }
    out.write(text, from, text.length - from);
  }

  /** Reads a line. One that is damaged becomes a note, so that the rest of the file still opens. */
  static Event read(int seq, byte[] line) {
    try (JsonParser parser = Json.tokens(line)) {
      return read(seq, line, parser);
    } catch (JacksonException | IllegalArgumentException | IndexOutOfBoundsException damaged) {
      return note(seq, 0, Notes.DAMAGED, "Line " + (seq + 2) + " of the recording is damaged.");
    }
  }

  private static Event read(int seq, byte[] line, JsonParser parser) {
    long micros = 0;
    Direction direction = Direction.NONE;
    Kind kind = null;
    byte[] bytes = null;
    parser.nextToken();
    for (String field = parser.nextName(); field != null; field = parser.nextName()) {
      JsonToken token = parser.nextToken();
      int from = (int) parser.currentTokenLocation().getByteOffset();
      switch (field) {
        case "t" -> micros = Math.round(Double.parseDouble(parser.getString()) * 1e6);
        case "dir" -> direction = Direction.valueOf(parser.getString().toUpperCase(Locale.ROOT));
        case "kind" -> kind = Kind.valueOf(parser.getString().toUpperCase(Locale.ROOT));
        case "text" ->
            bytes =
                token == JsonToken.VALUE_STRING
                    ? JsonStrings.unescape(line, from + 1, JsonStrings.end(line, from + 1))
                    : null;
        case "base64" -> bytes = Base64.getDecoder().decode(parser.getString());
        case "data" -> {
          parser.skipChildren();
          bytes = Arrays.copyOfRange(line, from, (int) parser.currentLocation().getByteOffset());
        }
        default -> parser.skipChildren();
      }
    }
    if (kind == null || bytes == null) {
      throw new IllegalArgumentException("no kind or no content");
    }
    return new Event(seq, micros, direction, kind, bytes);
  }

  /**
   * How much of a line is sure to hold so many bytes of its content, which an escape can make
   * sixfold.
   */
  static int lineStartFor(int bytes) {
    return 6 * bytes + 256;
  }

  /** Makes a whole line of the start of one, by ending its content between characters. */
  static byte[] closed(byte[] start) {
    String text = new String(start, ISO_8859_1);
    int content = text.indexOf("\"base64\":\"");
    int end =
        content < 0
            ? start.length - 1
            : start.length - (start.length - content - "\"base64\":\"".length()) % 4;
    int escape = text.lastIndexOf('\\');
    if (content < 0) {
      end = escape >= end - 6 ? escape : end;
      while (start[end - 1] == '\\' || (start[end] & 0xc0) == 0x80) {
        end--;
      }
    }
    return (text.substring(0, end) + "\"}").getBytes(ISO_8859_1);
  }

  static Event note(int seq, long micros, String type, String message) {
    return new Event(seq, micros, Direction.NONE, Kind.NOTE, Json.bytes(Notes.of(type, message)));
  }
}

package dev.talaria.config.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talaria.store.Environment;
import dev.talaria.store.FileProblem;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A file's text, with the encoding and byte order mark that it was saved in. */
public final class Source {
  public static final String SIZE_VARIABLE = "TALARIA_MAX_CONFIG_MIB";
  private static final int DEFAULT_MIB = 32;
  private static final String MARK = "\uFEFF";
  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

  private final Path file;
  private final String text;
  private final Charset charset;
  private final boolean marked;
  private int @Nullable [] lineStarts;

  private Source(Path file, String text, Charset charset, boolean marked) {
    this.file = file;
    this.text = text;
    this.charset = charset;
    this.marked = marked;
  }

  /** Text that would be saved as UTF-8. */
  public static Source of(Path file, String text) {
    return new Source(file, text, UTF_8, false);
  }

  public static Source read(Path file, Environment environment) throws FileProblem {
    int mebibytes =
        environment
            .get(SIZE_VARIABLE)
            .filter(value -> value.matches("[1-9]\\d{0,2}"))
            .map(Integer::parseInt)
            .orElse(DEFAULT_MIB);
    if (Files.isDirectory(file)) {
      throw new FileProblem(file, 0, "it is a folder. Name the config file inside it.");
    }
    try (InputStream content = Files.newInputStream(file)) {
      byte[] bytes = content.readNBytes((mebibytes << 20) + 1);
      if (bytes.length > mebibytes << 20) {
        throw new FileProblem(
            file,
            0,
            "it is over the limit of " + mebibytes + " MiB. " + SIZE_VARIABLE + " raises it.");
      }
      return decode(file, bytes);
    } catch (IOException e) {
      throw FileProblem.of(file, e);
    }
  }

  /** Decodes UTF-8, UTF-16 with or without its mark, or else the Western code page of Windows. */
  public static Source decode(Path file, byte[] bytes) throws FileProblem {
    Charset unicode = unicodeOf(bytes);
    Optional<Source> decoded =
        decode(file, bytes, unicode)
            .or(() ->
                unicode.equals(UTF_8)
                    ? decode(file, bytes, Charset.forName("windows-1252"))
                    : Optional.empty());
    return decoded
        .filter(source -> source.text.indexOf('\0') < 0)
        .orElseThrow(() -> new FileProblem(file, 1, "it is not text. Save it as UTF-8."));
  }

  private static Optional<Source> decode(Path file, byte[] bytes, Charset charset) {
    try {
      String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      boolean marked = text.startsWith(MARK);
      return Optional.of(new Source(file, text.substring(marked ? 1 : 0), charset, marked));
    } catch (CharacterCodingException e) {
      return Optional.empty();
    }
  }

  private static Charset unicodeOf(byte[] bytes) {
    if (bytes.length < 2) {
      return UTF_8;
    }
    if ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE) || bytes[1] == 0) {
      return StandardCharsets.UTF_16LE;
    }
    boolean big = (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF) || bytes[0] == 0;
    return big ? StandardCharsets.UTF_16BE : UTF_8;
  }

  public Path file() {
    return file;
  }

  public String text() {
    return text;
  }

  public Charset charset() {
    return charset;
  }

  /** Other text for the same file, in the same encoding. */
  public Source with(String changed) {
    return new Source(file, changed, charset, marked);
  }

  public byte[] bytes() throws FileProblem {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length() + text.length() / 16);
    // In pieces, because encoding a string at once takes three bytes a character.
    try (Writer writer = new BufferedWriter(new OutputStreamWriter(bytes, charset.newEncoder()))) {
      writer.append(marked ? MARK : "").append(text);
    } catch (IOException e) {
      throw new FileProblem(
          file, 0, "its encoding, " + charset + ", cannot hold the new text. Save it as UTF-8.");
    }
    return bytes.toByteArray();
  }

  /** Whether the file still holds exactly this. */
  public boolean isCurrent() {
    try {
      byte[] bytes = bytes();
      return Files.size(file) == bytes.length && Arrays.equals(bytes, Files.readAllBytes(file));
    } catch (IOException e) {
      return false;
    }
  }

  /** The first line end in the text, which new lines copy. */
  public String lineEnd() {
    Matcher first = LINE_END.matcher(text);
    return first.find() ? first.group() : "\n";
  }

  /** The line of an offset, counted from 1. */
  public int line(int offset) {
    int found = Arrays.binarySearch(laterLineStarts(), offset);
    return found >= 0 ? found + 2 : -found;
  }

  /** The offset at which the line of an offset starts. */
  public int startOfLine(int offset) {
    int line = line(offset);
    return line == 1 ? 0 : laterLineStarts()[line - 2];
  }

  /** The offset at which the line of an offset ends, before its line end. */
  public int endOfLine(int offset) {
    int line = line(offset);
    if (line > laterLineStarts().length) {
      return text.length();
    }
    int next = laterLineStarts()[line - 1];
    return next - (text.startsWith("\r\n", next - 2) ? 2 : 1);
  }

  /** Whether a line starts at an offset, which may be the text's length. */
  public static boolean startsLine(String text, int offset) {
    char before = offset == 0 ? '\n' : text.charAt(offset - 1);
    return before == '\n' || (before == '\r' && !text.startsWith("\n", offset));
  }

  FileProblem problem(int offset, String reason) {
    return new FileProblem(file, line(offset), reason);
  }

  private synchronized int[] laterLineStarts() {
    if (lineStarts == null) {
      lineStarts =
          IntStream.rangeClosed(1, text.length()).filter(at -> startsLine(text, at)).toArray();
    }
    return lineStarts;
  }
}

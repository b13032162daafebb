package dev.talaria.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks for a text in an event or its partner, in the bytes and without decoding them. */
final class TextTerm implements BiPredicate<Recording, Entry> {
  private final List<byte[]> spellings;

  /** Whether a line of the file has the text as it is, unless that line is spelt unusually. */
  private final boolean plain;

  TextTerm(String text) {
    plain = text.matches("[ -~&&[^\"\\\\/]]+");
    spellings =
        Stream.of(text, text.toLowerCase(Locale.ROOT), text.toUpperCase(Locale.ROOT))
            .flatMap(each -> Stream.of(each, inJson(each), inAscii(inJson(each))))
            .map(TextTerm::foldAscii)
            .distinct()
            .map(each -> each.getBytes(UTF_8))
            .toList();
  }

  @Override
  public boolean test(Recording recording, Entry entry) {
    return occursIn(recording, entry)
        || (entry.paired() && occursIn(recording, recording.entry(entry.partner())));
  }

  private boolean occursIn(Recording recording, Entry entry) {
    boolean ruledOut =
        plain
            && entry.kind().holdsBytes()
            && recording
                .line(entry.seq())
                .filter(line -> !mayHide(line) && !occursIn(line))
                .isPresent();
    return !ruledOut && occursIn(recording.read(entry.seq()));
  }

  /** Whether a line may have a Unicode escape or base64, either of which can stand for any text. */
  private static boolean mayHide(byte[] line) {
    for (int i = 2; i < line.length; i++) {
      if (line[i] == 'u'
          ? line[i - 1] == '\\'
          : line[i] == '4' && line[i - 1] == '6' && line[i - 2] == 'e') {
        return true;
      }
    }
    return false;
  }

  private boolean occursIn(Event event) {
    return occursIn(event.bytes())
        || (!event.kind().holdsBytes() && occursIn(event.summary(1000).getBytes(UTF_8)));
  }

  private boolean occursIn(byte[] content) {
    for (byte[] wanted : spellings) {
      for (int start = 0; start <= content.length - wanted.length; start++) {
        int same = 0;
        while (same < wanted.length && fold(content[start + same]) == wanted[same]) {
          same++;
        }
        if (same == wanted.length) {
          return true;
        }
      }
    }
    return false;
  }

  private static int fold(int unit) {
    return unit >= 'A' && unit <= 'Z' ? unit + ('a' - 'A') : unit;
  }

  private static String foldAscii(String text) {
    StringBuilder folded = new StringBuilder();
    text.chars().forEach(unit -> folded.append((char) fold(unit)));
    return folded.toString();
  }

  private static String inJson(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"");
  }

  /** As Python's {@code json.dumps} writes it. */
  private static String inAscii(String text) {
    return text.chars()
        .mapToObj(unit ->
            unit < 0x80
                ? Character.toString(unit)
                : "\\u" + HexFormat.of().toHexDigits((char) unit))
        .collect(Collectors.joining());
  }
}

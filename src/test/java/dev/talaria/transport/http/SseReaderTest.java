package dev.talaria.transport.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talaria.transport.web.BoundedBytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SseReaderTest {
  @Test
  void readsCommentsMultiLineDataIdsAndRetry() throws IOException {
    SseReader reader =
        reader(
            "\uFEFF: hello\r\n\r\nretry: 250\nid: 1\ndata:\n\n",
            "event: endpoint\rdata:/a\r\rid:2\ndata: {\ndata\ndata:  世界}\n\n");

    assertThat(all(reader)).containsExactly("message=", "endpoint=/a", "message={\n\n 世界}");
    assertThat(reader.lastId()).isEqualTo("2");
    assertThat(reader.retry()).contains(Duration.ofMillis(250));
    assertThat(reader.stray()).isEmpty();
  }

  @Test
  void dropsAnEventThatWasCutShortWithItsId() throws IOException {
    SseReader reader = reader("id: 1\ndata: a\n\nid: 2\ndata: b\n");

    assertThat(all(reader)).containsExactly("message=a");
    assertThat(reader.lastId()).isEqualTo("1");
    assertThat(reader.unfinished()).isTrue();
  }

  @Test
  void deliversAnEventWithoutReadingPastItsCarriageReturn() throws IOException {
    InputStream closed = InputStream.nullInputStream();
    closed.close();
    InputStream in = new SequenceInputStream(chunked("data: a\r\r".getBytes(UTF_8), 1), closed);

    assertThat(new SseReader(in, 100, "").next().orElseThrow().data()).asString().isEqualTo("a");
  }

  @Test
  void refusesLongLinesAndLongEvents() {
    for (String text :
        List.of("x".repeat(5000), ":" + "x".repeat(5000), "data: 123456789\n".repeat(200))) {
      assertThatThrownBy(() -> all(reader(text))).isInstanceOf(BoundedBytes.TooLarge.class);
    }
  }

  @Property(seed = "7", tries = 300)
  void chunkingNeverChangesWhatArbitraryBytesMean(
      @ForAll("streams") byte[] bytes, @ForAll long seed) throws IOException {
    SseReader whole = new SseReader(new ByteArrayInputStream(bytes), 1 << 20, "");
    SseReader pieces = new SseReader(chunked(bytes, seed), 1 << 20, "");

    assertThat(all(pieces)).isEqualTo(all(whole));
    assertThat(pieces.lastId()).isEqualTo(whole.lastId());
    assertThat(pieces.retry()).isEqualTo(whole.retry());
  }

  @Property(seed = "11", tries = 200)
  void whatIsWrittenAsEventsIsReadBack(
      @ForAll @Size(max = 5) List<String> texts, @ForAll("lineEnds") String end, @ForAll long seed)
      throws IOException {
    List<String> data = texts.stream().map(text -> text.replace('\r', '\n')).toList();
    StringBuilder stream = new StringBuilder();
    for (String text : data) {
      stream.append(": ping" + end + "data: " + text.replace("\n", end + "data: ") + end + end);
    }
    SseReader reader = new SseReader(chunked(stream.toString().getBytes(UTF_8), seed), 1 << 20, "");

    assertThat(all(reader)).isEqualTo(data.stream().map(text -> "message=" + text).toList());
  }

  @Provide
  Arbitrary<String> lineEnds() {
    return Arbitraries.of("\n", "\r", "\r\n");
  }

  @Provide
  Arbitrary<byte[]> streams() {
    return Arbitraries.oneOf(
            Arbitraries.of("data", "data: ", "id:", "event:", "retry:", ":", " ", "5"),
            lineEnds(),
            Arbitraries.strings().withCharRange('\0', '\u00ff').ofMaxLength(150))
        .list()
        .ofMaxSize(60)
        .map(parts -> String.join("", parts).getBytes(ISO_8859_1));
  }

  private static SseReader reader(String... parts) {
    return new SseReader(chunked(String.join("", parts).getBytes(UTF_8), 1), 1000, "");
  }

  private static List<String> all(SseReader reader) throws IOException {
    List<String> items = new ArrayList<>();
    for (var item = reader.next(); item.isPresent(); item = reader.next()) {
      items.add(item.get().type() + "=" + new String(item.get().data(), UTF_8));
    }
    return items;
  }

  private static InputStream chunked(byte[] bytes, long seed) {
    Random random = new Random(seed);
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] into, int offset, int length) {
        return super.read(into, offset, Math.min(length, 1 + random.nextInt(7)));
      }
    };
  }
}

package dev.talaria.replay.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talaria.config.syntax.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;

/** The check that comes with Talaria, for the demo server. */
public final class DemoCheck {
  private DemoCheck() {}

  public static Source source() {
    try (InputStream text = DemoCheck.class.getResourceAsStream("demo.yaml")) {
      return Source.of(
          Path.of("demo"), new String(Objects.requireNonNull(text).readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

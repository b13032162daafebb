package dev.talaria.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Lines from stdin, awaited in a way that a timeout can interrupt. Nothing is read unasked. */
final class TypedLines {
  private final BufferedReader reader;
  private @Nullable FutureTask<Optional<String>> reading;

  TypedLines(InputStream in) {
    reader = new BufferedReader(new InputStreamReader(in, UTF_8));
  }

  /** For one thread at a time. */
  String next() throws EOFException, InterruptedException {
    // A line that came after its question had run out does not answer this one.
    if (reading == null || reading.isDone()) {
      reading = new FutureTask<>(() -> Optional.ofNullable(reader.readLine()));
      Thread.ofPlatform().daemon().name("stdin").start(reading);
    }
    try {
      return reading.get().orElseThrow(EOFException::new);
    } catch (ExecutionException e) {
      throw new EOFException();
    }
  }
}

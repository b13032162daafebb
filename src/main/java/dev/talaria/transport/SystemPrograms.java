package dev.talaria.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Asks the system's own programs, such as {@code ps} and {@code lsof}. */
public final class SystemPrograms {
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private SystemPrograms() {}

  /** Returns what a program prints, or nothing if it is missing or slow. */
  public static String output(List<String> command) {
    try {
      Process process =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
      process.getOutputStream().close();
      FutureTask<byte[]> output =
          new FutureTask<>(() -> process.getInputStream().readNBytes(1 << 20));
      Thread.ofPlatform().daemon().start(output);
      try {
        return new String(output.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS), UTF_8);
      } finally {
        process.toHandle().destroyForcibly();
      }
    } catch (IOException | ExecutionException | TimeoutException unavailable) {
      return "";
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return "";
    }
  }
}

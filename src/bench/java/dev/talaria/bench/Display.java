package dev.talaria.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** An X server of the benchmark's own, whose screen can be read as a file. */
final class Display implements AutoCloseable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(8);
  private static final Duration SETTLED = Duration.ofMillis(1200);
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Process server;
  private final String name;
  private final Path folder;
  private final ByteBuffer screen;
  private final ByteBuffer seen;

  private Display(Process server, String name, Path folder) throws IOException {
    this.server = server;
    this.name = name;
    this.folder = folder;
    try (FileChannel file = FileChannel.open(folder.resolve("Xvfb_screen0"))) {
      screen = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size());
    }
    seen = ByteBuffer.allocateDirect(screen.capacity());
  }

  static Display start() throws IOException {
    Path folder = Files.createTempDirectory("talaria-display");
    List<String> command = new ArrayList<>(List.of("Xvfb", "-fbdir", folder.toString()));
    command.addAll(List.of("-displayfd 1 -screen 0 1440x900x24 -nolisten tcp -noreset".split(" ")));
    Process server =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    Runtime.getRuntime().addShutdownHook(new Thread(server::destroy));
    String number = server.inputReader(UTF_8).readLine();
    if (number == null) {
      throw new IOException("Xvfb did not start.");
    }
    // In the middle, where it starts, the pointer would light up whatever comes to lie under it.
    ProcessBuilder pointer = new ProcessBuilder("xdotool", "mousemove", "0", "0");
    pointer.environment().put("DISPLAY", ":" + number);
    pointer.start().onExit().join();
    return new Display(server, ":" + number, folder);
  }

  String name() {
    return name;
  }

  /** Whether the screen differs from when it was last looked at. */
  boolean changed() {
    int first = screen.mismatch(seen);
    if (first >= 0) {
      seen.put(first, screen, first, screen.capacity() - first);
    }
    return first >= 0;
  }

  /** Waits until the screen has changed and then stood still, and returns when it last changed. */
  long awaitLastChange() throws IOException, InterruptedException {
    long start = System.nanoTime();
    OptionalLong last = OptionalLong.empty();
    while (last.isEmpty() || System.nanoTime() - last.getAsLong() < SETTLED.toNanos()) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new IOException("No window came to rest on the screen.");
      }
      Thread.sleep(BETWEEN_LOOKS);
      if (changed()) {
        last = OptionalLong.of(System.nanoTime());
      }
    }
    return last.getAsLong();
  }

  @Override
  public void close() throws IOException {
    server.destroy();
    server.onExit().join();
    Files.deleteIfExists(folder.resolve("Xvfb_screen0"));
    Files.delete(folder);
  }
}

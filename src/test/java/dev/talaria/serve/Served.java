package dev.talaria.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talaria.testing.Cli;
import java.io.IOException;
import java.net.URI;
import java.util.List;

/** A Talaria process that serves on a port. */
public record Served(Process process, URI url) implements AutoCloseable {
  public static Served start(Cli cli, String... args) throws IOException {
    Process process =
        cli.process(List.of(), args).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    return new Served(process, URI.create(process.inputReader(UTF_8).readLine()));
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}

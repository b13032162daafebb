package dev.talaria.cli;

import dev.talaria.serve.demo.Demo;
import java.io.IOException;
import picocli.CommandLine.Command;

/** {@code talaria demo}. */
@Command(name = "demo", description = "Be the built-in demo server, on stdio.")
final class DemoCommand implements Action {
  @Override
  public int run(Terminal terminal) throws IOException {
    Demo.run(terminal.in(), terminal.rawOut());
    return Exit.OK;
  }
}

package dev.talaria;

import dev.talaria.cli.CommandLineApp;
import dev.talaria.cli.Terminal;
import dev.talaria.store.Environment;
import dev.talaria.ui.TalariaWindow;

/** Starts the command line, which opens the window when it is given no command. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Environment environment = Environment.current();
    System.exit(
        CommandLineApp.run(
            Terminal.system(environment),
            (config, recording) -> TalariaWindow.open(environment, config, recording),
            args));
  }
}

package dev.talaria;

import dev.talaria.cli.CommandLineApp;
import dev.talaria.cli.Terminal;
import dev.talaria.store.Environment;
import dev.talaria.ui.TalariaWindow;
import java.math.BigDecimal;

/** Starts the command line, which opens the window when it is given no command. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Thread.ofPlatform().daemon().name("big-decimal").start(Main::prepareBigDecimal);
    Environment environment = Environment.current();
    System.exit(
        CommandLineApp.run(
            Terminal.system(environment),
            (config, recording) -> TalariaWindow.open(environment, config, recording),
            args));
  }

  /** The first JSON that is parsed needs this class, which works out a table of large powers. */
  private static void prepareBigDecimal() {
    int _ = BigDecimal.ONE.signum();
  }
}

package dev.talaria.cli;

import dev.talaria.config.ConfigException;
import dev.talaria.session.NoAnswer;
import java.io.IOException;

/**
 * A command, with its options filled in. Each exception has its message printed, and its exit code.
 */
interface Action {
  /** Returns the exit code. */
  int run(Terminal terminal) throws UsageException, ConfigException, IOException, NoAnswer;
}

package dev.talaria.ui.model;

import dev.talaria.config.Launch;
import dev.talaria.config.Overrides;
import dev.talaria.config.ServerEntry;
import java.util.function.Consumer;

/** Stands before every launch, to get a person's approval and answers where they are needed. */
@FunctionalInterface
public interface Gate {
  /**
   * Hands over the launch once it may run, or the reason why none can be made. If the person
   * declines, neither is called. All of this is on the FX thread.
   */
  void pass(
      ServerEntry entry,
      Overrides overrides,
      Consumer<Launch> approved,
      Consumer<Throwable> failed);
}

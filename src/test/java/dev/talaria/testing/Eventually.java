package dev.talaria.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.function.BooleanSupplier;

/** Waits for what another thread or process brings about. */
public final class Eventually {
  private Eventually() {}

  /** Returns once the condition holds, and fails the test if it never does. */
  public static void holds(BooleanSupplier condition) throws InterruptedException {
    Instant deadline = Instant.now().plusSeconds(30);
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now()).as("the time to wait for a condition").isBefore(deadline);
      Thread.sleep(5);
    }
  }
}

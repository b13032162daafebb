package dev.talaria.testing;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for a condition, with a deadline far beyond what a loaded machine needs. */
public final class Await {
  private Await() {}

  public static void until(BooleanSupplier condition) {
    until("what the test waits for", condition);
  }

  public static void until(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("Never happened: " + what);
      }
      LockSupport.parkNanos(10_000_000);
    }
  }
}

package dev.talaria.ui.base;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Repeats an action on the FX thread while it is playing. Unlike an animation, it lets the window
 * sleep in between. Use it on the FX thread.
 */
public final class Ticker {
  private final Duration period;
  private final Runnable action;
  private @Nullable Object run;

  /** It starts stopped. */
  public Ticker(Duration period, Runnable action) {
    this.period = period;
    this.action = action;
  }

  /** Does nothing if it is playing already. */
  public void play() {
    if (run == null) {
      run = new Object();
      schedule(run);
    }
  }

  public void stop() {
    run = null;
  }

  private void schedule(Object current) {
    Fx.after(
        period,
        () -> {
          if (current.equals(run)) {
            schedule(current);
            action.run();
          }
        });
  }
}

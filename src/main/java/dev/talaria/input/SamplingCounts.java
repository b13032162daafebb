package dev.talaria.input;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;

/** Counts one server's sampling as it happens. */
public final class SamplingCounts {
  /**
   * The counts at one moment.
   *
   * @param refusals by a person or by the policy
   * @param errors invalid requests, timeouts and failures of the endpoint
   * @param estimated whether some tokens were reckoned from the text, for want of a model's count
   */
  public record Totals(long requests, long refusals, long errors, long tokens, boolean estimated) {}

  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final AtomicReference<Totals> totals =
      new AtomicReference<>(new Totals(0, 0, 0, 0, false));

  public Totals totals() {
    return Objects.requireNonNull(totals.get());
  }

  /** The listener is called on any thread, and must not block. */
  public void listen(Runnable listener) {
    listeners.add(listener);
  }

  void requested() {
    add(new Totals(1, 0, 0, 0, false));
  }

  void refused() {
    add(new Totals(0, 1, 0, 0, false));
  }

  void failed() {
    add(new Totals(0, 0, 1, 0, false));
  }

  void measured(long tokens) {
    add(new Totals(0, 0, 0, tokens, false));
  }

  void estimated(long tokens) {
    add(new Totals(0, 0, 0, tokens, true));
  }

  private void add(Totals more) {
    totals.accumulateAndGet(
        more,
        (a, b) ->
            new Totals(
                a.requests + b.requests,
                a.refusals + b.refusals,
                a.errors + b.errors,
                a.tokens + b.tokens,
                a.estimated || b.estimated));
    listeners.forEach(Runnable::run);
  }
}

package dev.talaria.ui.base;

import java.util.concurrent.Callable;
import java.util.function.Consumer;

/** Background work of which only the newest counts, such as a search that follows typing. */
public final class Latest {
  private long newest;

  /** As {@link Fx#background}, but drops the outcome if newer work was started meanwhile. */
  public <T> void run(Callable<T> work, Consumer<? super T> done, Consumer<Throwable> failed) {
    long turn = ++newest;
    Fx.background(
        work,
        outcome -> {
          if (turn == newest) {
            done.accept(outcome);
          }
        },
        failure -> {
          if (turn == newest) {
            failed.accept(failure);
          }
        });
  }

  /** Drops the outcome of the work under way. */
  public void cancel() {
    newest++;
  }
}

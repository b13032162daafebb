package dev.talaria.ui;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executor;

/**
 * Has Ctrl+C, {@code kill} and a closed terminal end the JVM from the FX thread. From any other,
 * JavaFX's exit hook can stop the renderer in mid frame, and the frame then prints a stack trace.
 */
final class ExitSignals {
  private static final Map<String, Integer> STATUS = Map.of("HUP", 129, "INT", 130, "TERM", 143);

  /** A window that is stuck for longer is ended all the same. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private ExitSignals() {}

  static void exitOn(Executor fxThread) {
    STATUS.forEach((name, status) -> handle(name, () -> exit(fxThread, status)));
  }

  private static void exit(Executor fxThread, int status) {
    try {
      fxThread.execute(() -> System.exit(status));
      Thread.sleep(PATIENCE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      System.exit(status);
    }
  }

  /** By reflection, because javac's warning about {@code sun.misc.Signal} cannot be suppressed. */
  private static void handle(String name, Runnable action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(action);
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance(name),
              MethodHandleProxies.asInterfaceInstance(
                  handler, MethodHandles.dropArguments(run, 0, signal)));
    } catch (ReflectiveOperationException unavailable) {
      // Windows has no HUP, and -Xrs withholds all three. The JVM's own handling stays.
    }
  }
}

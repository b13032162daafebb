package dev.talaria.bench.ui;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.text.Text;

/** Uses a window's controls from another thread, finding them by their text or accessible name. */
record Controls(Scene scene) {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);

  /** Computes something on the FX thread. */
  static <T> T ask(Supplier<T> question) {
    return CompletableFuture.supplyAsync(question, Platform::runLater).join();
  }

  static void run(Runnable action) {
    CompletableFuture.runAsync(action, Platform::runLater).join();
  }

  static void pause(Duration length) {
    try {
      Thread.sleep(length);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  void until(String what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!ask(condition::getAsBoolean)) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new IllegalStateException("Waited in vain for " + what + " in " + ask(this::texts));
      }
      pause(BETWEEN_LOOKS);
    }
  }

  /** Waits until some visible text contains this. */
  void see(String part) {
    until(part, () -> texts().stream().anyMatch(text -> text.contains(part)));
  }

  <N extends Node> N find(String name, Class<N> type) {
    until(name, () -> named(name, type).isPresent());
    return ask(() -> named(name, type).orElseThrow());
  }

  void click(String name) {
    run(find(name, ButtonBase.class)::fire);
  }

  void fill(String name, String text) {
    TextInputControl field = find(name, TextInputControl.class);
    run(() -> field.setText(text));
  }

  void press(Node target, KeyCode key) {
    run(() ->
        Event.fireEvent(
            target, new KeyEvent(KeyEvent.KEY_PRESSED, "", "", key, false, false, false, false)));
  }

  /** Waits until the next frame has been laid out. */
  void awaitFrame() {
    CompletableFuture<Boolean> laidOut = new CompletableFuture<>();
    Runnable listener = () -> laidOut.complete(true);
    run(() -> {
      scene.addPostLayoutPulseListener(listener);
      Platform.requestNextPulse();
    });
    laidOut.join();
    run(() -> scene.removePostLayoutPulseListener(listener));
  }

  private <N extends Node> Optional<N> named(String name, Class<N> type) {
    return visible(type).stream()
        .filter(node ->
            name.equals(node.getAccessibleText())
                || (node instanceof Labeled labeled && name.equals(labeled.getText())))
        .findFirst();
  }

  private List<String> texts() {
    return visible(Text.class).stream().map(Text::getText).toList();
  }

  private <N extends Node> List<N> visible(Class<N> type) {
    List<N> found = new ArrayList<>();
    collect(scene.getRoot(), type, found);
    return found;
  }

  private static <N extends Node> void collect(Node node, Class<N> type, List<N> found) {
    if (node.isVisible() && type.isInstance(node)) {
      found.add(type.cast(node));
    }
    if (node.isVisible() && node instanceof Parent parent) {
      for (Node child : parent.getChildrenUnmodifiable()) {
        collect(child, type, found);
      }
    }
  }
}

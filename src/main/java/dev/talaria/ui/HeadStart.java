package dev.talaria.ui;

import dev.talaria.config.Catalog;
import dev.talaria.recording.Recordings;
import dev.talaria.store.Environment;
import dev.talaria.ui.base.Look;
import dev.talaria.ui.base.Preferences;
import dev.talaria.ui.model.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/**
 * What is read while JavaFX starts, which keeps only one core busy. With it the first frame is the
 * finished page, and nothing is laid out twice.
 */
final class HeadStart {
  private final Environment environment;
  private final Optional<Path> config;
  private final CompletableFuture<Preferences> preferences;
  private final CompletableFuture<Catalog> catalog;
  private final CompletableFuture<List<Recordings.Summary>> recordings;

  HeadStart(Environment environment, Optional<Path> config) {
    this.environment = environment;
    this.config = config;
    preferences = begin(() -> new Preferences(environment));
    catalog = begin(() -> Catalog.load(environment, config));
    recordings = begin(() -> new Recordings(environment).list());
    Thread.ofPlatform().daemon().name("warm-up").start(Look::warmUp);
  }

  /** A file that is slow to read does not hold the window up: it comes in a later frame. */
  Workspace workspace() {
    Workspace workspace = new Workspace(environment, config, preferences.join());
    workspace.preload(ifDone(catalog), ifDone(recordings).orElse(List.of()));
    return workspace;
  }

  private static <T> CompletableFuture<T> begin(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, Thread::startVirtualThread);
  }

  private static <T> Optional<T> ifDone(Future<T> work) {
    return work.state() == Future.State.SUCCESS ? Optional.of(work.resultNow()) : Optional.empty();
  }
}

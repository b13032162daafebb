package dev.talaria.ui.checks;

import dev.talaria.replay.check.Check;
import dev.talaria.replay.check.CheckResult;
import dev.talaria.replay.check.CheckRun;
import dev.talaria.replay.check.StepResult;
import dev.talaria.session.Session;
import dev.talaria.session.State;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.model.Readiness;
import dev.talaria.ui.model.ServerModel;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Runs a check on a server's own connection, so that its calls show in the traffic. */
final class CheckRunner {
  /** A step, and its result once it has one. */
  record StepLine(String title, Optional<StepResult> result) {}

  final ObservableList<StepLine> lines = FXCollections.observableArrayList();
  final BooleanProperty running = new SimpleBooleanProperty();
  final ObjectProperty<@Nullable CheckResult> result = new SimpleObjectProperty<>();

  private final ServerModel server;
  private final Consumer<String> failed;
  private Runnable stopper = () -> {};

  CheckRunner(ServerModel server, Consumer<String> failed) {
    this.server = server;
    this.failed = failed;
  }

  /** Shows a check's steps, none of them run. */
  void plan(List<String> titles) {
    result.set(null);
    lines.setAll(titles.stream().map(title -> new StepLine(title, Optional.empty())).toList());
  }

  void start(Check check) {
    plan(CheckRun.titles(check));
    running.set(true);
    Readiness readiness =
        new Readiness(
            server,
            session ->
                Fx.background(() -> new CheckRun(check), run -> run(run, session), this::fail),
            this::fail);
    stopper =
        () -> {
          readiness.cancel();
          running.set(false);
        };
    readiness.await(false);
  }

  /** The cleanup still runs. */
  void stop() {
    stopper.run();
  }

  private void run(CheckRun run, Session session) {
    if (!running.get()) {
      Fx.background(run::close, this::fail);
      return;
    }
    stopper = run::cancel;
    AtomicInteger done = new AtomicInteger();
    Consumer<StepResult> show =
        step -> lines.set(done.getAndIncrement(), new StepLine(step.title(), Optional.of(step)));
    Fx.background(
        () -> {
          try (run) {
            return run.run(session, this::reconnect, step -> Fx.later(() -> show.accept(step)));
          }
        },
        finished -> {
          result.set(finished);
          running.set(false);
        },
        this::fail);
  }

  /** If the server does not come back, the step that needed it says so. */
  private void reconnect() {
    CompletableFuture<Boolean> back = new CompletableFuture<>();
    Fx.later(() -> {
      if (server.state().phase() == State.Phase.STOPPED) {
        back.complete(false);
      } else {
        new Readiness(server, _ -> back.complete(true), _ -> back.complete(false)).await(true);
      }
    });
    back.completeOnTimeout(false, 2, TimeUnit.MINUTES).join();
  }

  private void fail(Throwable failure) {
    fail(Notice.describe(failure));
  }

  private void fail(String why) {
    running.set(false);
    failed.accept(why);
  }
}

package dev.talaria.ui.editor;

import dev.talaria.config.Launch;
import dev.talaria.config.Overrides;
import dev.talaria.config.ServerEntry;
import dev.talaria.diagnosis.Trial;
import dev.talaria.json.Json;
import dev.talaria.text.Units;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Latest;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Tone;
import dev.talaria.ui.model.Gate;
import dev.talaria.ui.viewer.Glyphs;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;

/** The dialog's test of a connection, with its outcome in words. */
final class TrialRun {
  private final Gate gate;
  private final Notice notice;
  private final Latest latest = new Latest();
  private final ReadOnlyBooleanWrapper running = new ReadOnlyBooleanWrapper();
  private Runnable cancel = () -> {};

  TrialRun(Gate gate, Notice notice) {
    this.gate = gate;
    this.notice = notice;
  }

  ReadOnlyBooleanProperty runningProperty() {
    return running.getReadOnlyProperty();
  }

  /** Tests the entry as it would be saved. Like any launch, it is reviewed first. */
  void start(Callable<ServerEntry> unsaved) {
    notice.clear();
    latest.run(
        unsaved,
        entry -> gate.pass(entry, Overrides.NONE, launch -> connect(entry, launch), this::failed),
        this::failed);
  }

  void stop() {
    if (running.get()) {
      notice.clear();
    }
    latest.cancel();
    running.set(false);
    cancel.run();
  }

  private void connect(ServerEntry entry, Launch launch) {
    CompletableFuture<Trial> started = new CompletableFuture<>();
    cancel = () -> Fx.background(() -> started.get().cancel(), _ -> {});
    running.set(true);
    notice.show(
        "Connecting, for at most " + Units.duration(launch.connectTimeout()) + "…", Tone.NEUTRAL);
    latest.run(
        () -> {
          Trial trial = new Trial(launch, entry.environment(), "window");
          started.complete(trial);
          return trial.run();
        },
        this::show,
        this::failed);
  }

  private void show(Trial.Outcome outcome) {
    running.set(false);
    outcome
        .failure()
        .ifPresent(cause ->
            notice.show(
                Glyphs.visible(Units.shorten(cause.message(), 600) + "\n" + cause.fix()).strip(),
                Tone.DANGER));
    outcome
        .server()
        .ifPresent(server ->
            notice.show(
                "Connected to "
                    + Glyphs.line(
                        server.identity().has("name")
                            ? Json.text(server.identity(), "name")
                            : "the server",
                        60)
                    + ": "
                    + Units.count(outcome.tools(), "tool")
                    + ".",
                Tone.SUCCESS));
  }

  private void failed(Throwable failure) {
    running.set(false);
    notice.fail(failure);
  }
}

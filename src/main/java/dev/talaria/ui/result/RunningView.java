package dev.talaria.ui.result;

import dev.talaria.session.Call;
import dev.talaria.session.Progress;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Ticker;
import dev.talaria.ui.viewer.Glyphs;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A call under way: its time so far, its progress, and a way to cancel it. */
final class RunningView extends VBox {
  private final ProgressBar bar = new ProgressBar(0);
  private final Label report = Nodes.label("Waiting for the answer", "muted");

  RunningView(Call call) {
    getStyleClass().add("result-body");
    Label elapsed = Nodes.label("", "mono", "muted");
    elapsed.setMinWidth(USE_PREF_SIZE);
    Ticker clock =
        new Ticker(
            Duration.ofMillis(100),
            () ->
                elapsed.setText(
                    String.format(Locale.ROOT, "%.1f s", call.elapsed().toMillis() / 1e3)));
    sceneProperty()
        .subscribe(scene -> {
          if (scene == null) {
            clock.stop();
          } else {
            clock.play();
          }
        });
    bar.getStyleClass().add("small");
    bar.setAccessibleText("Progress");
    bar.setVisible(false);
    Button cancel = Nodes.button("Cancel", call::cancel, "small");
    getChildren().addAll(Nodes.row(report, Nodes.spacer(), elapsed, cancel), bar);

    AtomicReference<@Nullable Progress> latest = new AtomicReference<>();
    Runnable update = Fx.coalesced(() -> Optional.ofNullable(latest.get()).ifPresent(this::show));
    call.onProgress(progress -> {
      latest.set(progress);
      update.run();
    });
  }

  private void show(Progress progress) {
    bar.setVisible(true);
    bar.setProgress(progress.fraction().orElse(ProgressIndicator.INDETERMINATE_PROGRESS));
    String count = progress.amount();
    report.setText(
        Stream.of(count, Glyphs.line(progress.message(), 200))
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining(" · ")));
  }
}

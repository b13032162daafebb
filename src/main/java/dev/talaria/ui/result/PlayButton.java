package dev.talaria.ui.result;

import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Notice;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.scene.control.Button;

/** Plays a sound, and stops it when pressed again or taken out of the window. */
final class PlayButton extends Button {
  private AtomicBoolean playing = new AtomicBoolean();

  PlayButton(Blob sound, Notice notice) {
    super("Play");
    getStyleClass().add("small");
    sceneProperty().addListener((_, _, _) -> playing.set(false));
    setOnAction(_ -> {
      if (!playing.getAndSet(false)) {
        play(sound, notice);
      }
    });
  }

  private void play(Blob sound, Notice notice) {
    AtomicBoolean wanted = new AtomicBoolean(true);
    playing = wanted;
    setText("Stop");
    Fx.background(
        () -> {
          try {
            Player.play(sound, wanted::get);
          } finally {
            wanted.set(false);
            Fx.later(() -> setText(playing.get() ? "Stop" : "Play"));
          }
        },
        notice::fail);
  }
}

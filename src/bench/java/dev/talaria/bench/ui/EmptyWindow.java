package dev.talaria.bench.ui;

import javafx.application.Platform;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.stage.Stage;

/** The baseline of the launch: a window of Talaria's size with nothing in it. */
public final class EmptyWindow {
  private EmptyWindow() {}

  public static void main(String[] args) {
    Platform.startup(() -> {
      Stage stage = new Stage();
      stage.setScene(new Scene(new Group(), 1360, 860));
      stage.show();
    });
  }
}

package dev.talaria.ui.base;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Objects;
import javafx.fxml.FXMLLoader;
import javafx.scene.Node;
import javafx.scene.Parent;

/** Loads a pane's layout and stylesheet, which lie beside its class. */
public final class Views {
  private Views() {}

  /**
   * Loads an FXML file that names no {@code fx:controller}, filling the given controller's fields.
   * If the controller is itself a node, the file's root is an {@code fx:root} that stands for it.
   */
  public static Parent load(Object controller, String fxml) {
    FXMLLoader loader = new FXMLLoader(resource(controller.getClass(), fxml));
    loader.setController(controller);
    if (controller instanceof Node) {
      loader.setRoot(controller);
    }
    try {
      return loader.load();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Loads the XML parser, the icon font and what FXML knows of the common controls, which would
   * else hold up the first server that is shown. It is for another thread, once JavaFX runs.
   */
  public static void warmUp() {
    try {
      FXMLLoader.load(resource(Views.class, "WarmUp.fxml"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Gives a pane a stylesheet of its own. */
  public static void style(Parent pane, Class<?> beside, String css) {
    pane.getStylesheets().add(resource(beside, css).toExternalForm());
  }

  static URL resource(Class<?> beside, String name) {
    return Objects.requireNonNull(beside.getResource(name), name);
  }
}

package dev.talaria.ui.base;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.talaria.store.Environment;
import java.util.Locale;
import javafx.application.Application;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;

/** The window's appearance: AtlantaFX's Primer, light or dark, made dense by {@code base.css}. */
public final class Look {
  private Look() {}

  /** Creates a styled scene whose root can stack sheets and toasts above the content. */
  public static Scene scene(Node content, double width, double height) {
    StackPane root = new StackPane(content);
    root.getStyleClass().add(Environment.Os.CURRENT.name().toLowerCase(Locale.ROOT));
    Scene scene = new Scene(root, width, height);
    scene.getStylesheets().add(Views.resource(Look.class, "base.css").toExternalForm());
    return scene;
  }

  /** Switches every window to the dark or the light theme. */
  public static void use(boolean dark) {
    atlantafx.base.theme.Theme theme = dark ? new PrimerDark() : new PrimerLight();
    Application.setUserAgentStylesheet(theme.getUserAgentStylesheetBSS());
  }

  /** The stack at the root of a node's scene. */
  static StackPane layers(Node inWindow) {
    return (StackPane) inWindow.getScene().getRoot();
  }
}

package dev.talaria.ui.base;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.talaria.store.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.css.CssParser;
import javafx.css.Rule;
import javafx.css.Stylesheet;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;

/** The window's appearance: AtlantaFX's Primer, light or dark, made dense by {@code base.css}. */
public final class Look {
  private Look() {}

  /** Creates a styled scene whose root can stack sheets and toasts above the content. */
  public static Scene scene(Node content, double width, double height) {
    StackPane root = new StackPane();
    root.getStyleClass().add(Environment.Os.CURRENT.name().toLowerCase(Locale.ROOT));
    Scene scene = new Scene(root, width, height);
    scene.getStylesheets().add(Views.resource(Look.class, "base.css").toExternalForm());
    // An editor styles itself on joining a scene, and the theme's colours hang on the scene's root.
    root.getChildren().add(content);
    Focus.tend(scene);
    scene.addEventFilter(KeyEvent.KEY_PRESSED, CommonKeys::pressed);
    return scene;
  }

  /**
   * Loads the fonts, and runs the code that reads styles and measures text, which is several times
   * slower the first time. It is for another thread, while JavaFX starts.
   */
  public static void warmUp() {
    try {
      Stylesheet.loadBinary(
              Views.resource(PrimerLight.class, new PrimerLight().getUserAgentStylesheetBSS()))
          .getRules()
          .forEach(Rule::getDeclarations);
      new CssParser().parse(Views.resource(Look.class, "base.css"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String family = Environment.Os.CURRENT == Environment.Os.LINUX ? "Inter" : "System";
    for (FontWeight weight : List.of(FontWeight.NORMAL, FontWeight.BOLD)) {
      Text sample = new Text("Talaria · server…");
      sample.setFont(Font.font(family, weight, 13));
      sample.getLayoutBounds();
    }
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

  /** The topmost sheet in a node's window, if one is open. */
  public static Optional<Node> topSheet(Node inWindow) {
    return layers(inWindow).getChildren().reversed().stream()
        .filter(layer -> layer.getStyleClass().contains("scrim"))
        .findFirst();
  }

  /** Gives the focus to the first control within a node, if it has one. */
  public static void enter(Node node) {
    Focus.stops(node).findFirst().ifPresent(Node::requestFocus);
  }

  /** The visible nodes of the topmost sheet, or else of the window, parents first. */
  public static Stream<Node> onView(Node inWindow) {
    return visible(topSheet(inWindow).orElse(layers(inWindow).getChildren().getFirst()));
  }

  /** A node and its descendants, without the hidden ones. */
  static Stream<Node> visible(Node node) {
    if (!node.isVisible()) {
      return Stream.empty();
    }
    List<Node> children =
        node instanceof Parent parent ? parent.getChildrenUnmodifiable() : List.of();
    return Stream.concat(Stream.of(node), children.stream().flatMap(Look::visible));
  }
}

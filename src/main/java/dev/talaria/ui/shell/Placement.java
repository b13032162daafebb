package dev.talaria.ui.shell;

import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Preferences;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** Puts the window where it was last time, if that is still on a screen, and notes its moves. */
final class Placement {
  private static final double WIDTH = 1360;
  private static final double HEIGHT = 860;
  private static final double MIN_WIDTH = 900;
  private static final double MIN_HEIGHT = 560;

  private Placement() {}

  static void remember(Stage stage, Preferences preferences) {
    restore(stage, preferences);
    // A window reports its new size before it reports that it is maximized, so let both arrive.
    Runnable note = Fx.coalesced(() -> note(stage, preferences));
    Stream.of(
            stage.xProperty(),
            stage.yProperty(),
            stage.widthProperty(),
            stage.heightProperty(),
            stage.maximizedProperty())
        .forEach(property -> property.addListener((_, _, _) -> note.run()));
  }

  private static void restore(Stage stage, Preferences preferences) {
    double x = preferences.number("window.x", Double.NaN);
    double y = preferences.number("window.y", Double.NaN);
    Optional<Screen> last =
        Screen.getScreens().stream()
            .filter(screen -> screen.getBounds().contains(x + 100, y + 20))
            .findFirst();
    Rectangle2D room = last.orElse(Screen.getPrimary()).getVisualBounds();
    stage.setMinWidth(MIN_WIDTH);
    stage.setMinHeight(MIN_HEIGHT);
    stage.setWidth(fit(preferences.number("window.width", WIDTH), MIN_WIDTH, room.getWidth()));
    stage.setHeight(fit(preferences.number("window.height", HEIGHT), MIN_HEIGHT, room.getHeight()));
    if (last.isPresent()) {
      stage.setX(x);
      stage.setY(Math.max(y, room.getMinY())); // The title bar must stay within reach.
    } else {
      // JavaFX's own centring puts the title bar of a window that fills the screen above its edge.
      stage.setX(room.getMinX() + (room.getWidth() - stage.getWidth()) / 2);
      stage.setY(room.getMinY() + (room.getHeight() - stage.getHeight()) / 3);
    }
    stage.setMaximized(preferences.flag("window.maximized"));
  }

  private static double fit(double wanted, double least, double room) {
    return Math.min(Math.max(wanted, least), room);
  }

  private static void note(Stage stage, Preferences preferences) {
    if (stage.isShowing() && !stage.isIconified() && !stage.isFullScreen()) {
      preferences.set("window.maximized", stage.isMaximized());
      if (!stage.isMaximized()) {
        preferences.set("window.x", stage.getX());
        preferences.set("window.y", stage.getY());
        preferences.set("window.width", stage.getWidth());
        preferences.set("window.height", stage.getHeight());
      }
    }
  }
}

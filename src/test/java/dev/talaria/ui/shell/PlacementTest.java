package dev.talaria.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.testing.Cli;
import dev.talaria.ui.base.Preferences;
import dev.talaria.ui.base.Ui;
import java.nio.file.Path;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class PlacementTest {
  @RegisterExtension final Ui ui = new Ui();
  @TempDir Path home;

  @Test
  void aFirstWindowIsPutWhollyOnTheScreen() throws Exception {
    Preferences preferences = new Preferences(new Cli(home).environment());
    ui.stage();
    Rectangle2D room = ui.get(() -> Screen.getPrimary().getVisualBounds());
    Rectangle2D place =
        ui.get(() -> {
          Stage stage = new Stage();
          Placement.remember(stage, preferences);
          return new Rectangle2D(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight());
        });
    assertThat(room.contains(place)).as("%s within %s", place, room).isTrue();
  }
}

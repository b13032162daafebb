package dev.talaria.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.glass.ui.Application;
import dev.talaria.ui.base.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GlassTest {
  @RegisterExtension static final Ui ui = new Ui();

  @Test
  void aRecordingThatTheSystemHandsOverIsOpenedAndAWordOfTheCommandLineIsNot() {
    List<Path> opened = new ArrayList<>();
    ui.run(() -> {
      Application glass = Application.GetApplication();
      Application.EventHandler before = glass.getEventHandler();
      Glass.attach("Talaria", opened::add);
      glass
          .getEventHandler()
          .handleOpenFilesAction(glass, 0, new String[] {"dev.talaria.Main", "/a b/c.talaria"});
      glass.setEventHandler(before);
    });
    assertThat(opened).containsExactly(Path.of("/a b/c.talaria"));
  }
}

package dev.talaria.ui;

import com.sun.glass.ui.Application;
import dev.talaria.recording.Recordings;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Two things that a desktop expects and JavaFX offers only in its windowing layer, which the
 * launchers export. Where that is not exported, the window does without them.
 */
final class Glass {
  private Glass() {}

  /** Call it on the FX thread, before any window is shown. */
  static void attach(String name, Consumer<Path> open) {
    try {
      Application glass = Application.GetApplication();
      // On Linux this is the window's class, by which a dock finds the menu entry and its icon.
      glass.setName(name);
      glass.setEventHandler(new FileOpener(glass.getEventHandler(), open));
    } catch (IllegalAccessError notExported) {
      // Started by hand, without the launcher's options.
    }
  }

  /** macOS passes a double-clicked file as an event, and not as an argument. */
  private static final class FileOpener extends Application.EventHandler {
    private final Application.EventHandler toolkit;
    private final Consumer<Path> open;

    FileOpener(Application.EventHandler toolkit, Consumer<Path> open) {
      this.toolkit = toolkit;
      this.open = open;
    }

    @Override
    public void handleOpenFilesAction(Application application, long time, String[] files) {
      // Words of the JVM's own command line come this way too.
      Stream.of(files)
          .filter(file -> file.endsWith(Recordings.EXTENSION) && !file.startsWith("-"))
          .findFirst()
          .ifPresent(file -> open.accept(Path.of(file)));
    }

    @Override
    public void handleQuitAction(Application application, long time) {
      toolkit.handleQuitAction(application, time);
    }

    @Override
    public void handlePreferencesChanged(Map<String, Object> preferences) {
      toolkit.handlePreferencesChanged(preferences);
    }
  }
}

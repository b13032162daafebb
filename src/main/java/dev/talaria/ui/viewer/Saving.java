package dev.talaria.ui.viewer;

import dev.talaria.ui.base.Desktop;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Toast;
import java.io.IOException;
import java.nio.file.Path;

/** Asks where to save something, writes it in the background and says how that went. */
public final class Saving {
  /** Writes the content to the chosen file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Path file) throws IOException;
  }

  private Saving() {}

  /** A failure is shown in the notice, which must be in the window. */
  public static void ask(Notice notice, String suggestedName, Content content) {
    ask(notice, suggestedName, content, () -> {});
  }

  public static void ask(Notice notice, String suggestedName, Content content, Runnable saved) {
    Desktop.of(notice)
        .chooseSaveFile("Save", suggestedName)
        .ifPresent(file ->
            Fx.background(
                () -> {
                  content.writeTo(file);
                  return file;
                },
                _ -> {
                  Toast.show(notice, "Saved " + file.getFileName());
                  saved.run();
                },
                notice::fail));
  }
}

package dev.talaria.replay.check;

import dev.talaria.store.FileProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where checks are kept. */
public final class CheckFiles {
  private CheckFiles() {}

  public static String text(Path file) throws FileProblem {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw FileProblem.of(file, e);
    }
  }
}

package dev.talaria.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Keeps a command from writing over the file that it reads. */
final class Overwrites {
  private Overwrites() {}

  static void refuse(String option, Optional<Path> output, Path input) throws UsageException {
    if (output.isPresent() && isSame(output.get(), input)) {
      throw new UsageException(
          option + " would replace " + input + ", which this command reads. Choose another file.");
    }
  }

  private static boolean isSame(Path first, Path second) {
    try {
      return Files.isSameFile(first, second);
    } catch (IOException absent) {
      return false;
    }
  }
}

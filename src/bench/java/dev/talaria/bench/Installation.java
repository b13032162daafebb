package dev.talaria.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An app image, as {@code packaging/build image} makes it and the installers lay it out. */
record Installation(Path image, Path benchmarkJar) {
  /** The command line that a user runs. */
  List<String> talaria() {
    return List.of(image.resolve("bin/talaria").toString());
  }

  /**
   * Prepares the launcher to start another main class in place of the window, which gets that class
   * exactly the window's runtime, options and start-up cache.
   */
  ProcessBuilder window(Sandbox sandbox, Class<?> main, String... options) throws IOException {
    List<String> words = new ArrayList<>(List.of(options));
    words.add("-cp");
    words.add(image.resolve("lib/app/talaria.jar") + File.pathSeparator + benchmarkJar);
    words.add(main.getName());
    Files.write(sandbox.file("options"), words.stream().map(word -> '"' + word + '"').toList());
    ProcessBuilder launcher = sandbox.process(talaria());
    launcher.environment().put("TALARIA_OPTS", "@options");
    return launcher;
  }
}

package dev.talaria.ui.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderWatchTest {
  @TempDir Path folder;

  @Test
  void reportsSourceFilesAndNotWhatTheServerWrites() throws Exception {
    Path source = Files.createDirectories(folder.resolve("src/tools")).resolve("notes.py");
    Path cache = Files.createDirectories(folder.resolve("src/__pycache__"));
    BlockingQueue<Path> saved = new LinkedBlockingQueue<>();
    try (FolderWatch _ = FolderWatch.start(folder, saved::add)) {
      Files.writeString(source, "print()");
      for (String noise : List.of("server.log", "notes.db-wal", ".notes.py.swp", "4913")) {
        Files.writeString(folder.resolve(noise), "x");
      }
      Files.writeString(cache.resolve("notes.bin"), "x");
      assertThat(saved.poll(60, TimeUnit.SECONDS)).isEqualTo(source.toRealPath());
    }
  }

  @Test
  void aMissingFolderIsNamed() {
    assertThatThrownBy(() -> FolderWatch.start(folder.resolve("gone"), _ -> {}))
        .hasMessageEndingWith("gone: no such folder");
  }
}

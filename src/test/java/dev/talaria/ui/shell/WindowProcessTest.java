package dev.talaria.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.Main;
import dev.talaria.recording.Recordings;
import dev.talaria.testing.Cli;
import dev.talaria.testing.FaultyServer;
import dev.talaria.transport.ProcessTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.application.Platform;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The window as a process of its own. */
class WindowProcessTest {
  @TempDir Path home;

  /** Runs Talaria, and connects to the first server as soon as the sidebar lists it. */
  static final class Driver {
    private Driver() {}

    public static void main(String[] args) throws InterruptedException {
      Thread.ofPlatform().start(() -> Main.main(args));
      AtomicBoolean done = new AtomicBoolean();
      while (!done.get()) {
        Thread.sleep(50);
        try {
          Platform.runLater(() -> done.set(done.get() || connect()));
        } catch (IllegalStateException notStartedYet) {
          // The next round tries again.
        }
      }
    }

    private static boolean connect() {
      for (Window window : Window.getWindows()) {
        if (window.getScene().lookup("#sidebar") instanceof ListView<?> list
            && list.getItems().size() > 2) {
          for (KeyCode key : List.of(KeyCode.DOWN, KeyCode.ENTER)) {
            list.fireEvent(
                new KeyEvent(KeyEvent.KEY_PRESSED, "", "", key, false, false, false, false));
          }
          return true;
        }
      }
      return false;
    }
  }

  @Test
  @Timeout(180)
  @DisabledOnOs(OS.WINDOWS)
  void aSignalLeavesNoChildAndClosesTheRecording() throws Exception {
    Cli cli = new Cli(home);
    HermesFile config = new HermesFile(home);
    config.stdio("stubborn", FaultyServer.words("stubborn"));
    config.saveApproved(cli.environment());
    ProcessBuilder builder = cli.process(List.of("-Dglass.platform=Headless", "-Dprism.order=sw"));
    builder
        .command()
        .replaceAll(word -> word.equals(Main.class.getName()) ? Driver.class.getName() : word);
    Process window =
        builder.redirectErrorStream(true).redirectOutput(home.resolve("log").toFile()).start();
    try {
      Recordings stored = new Recordings(cli.environment());
      while (stored.list().isEmpty()
          || !Files.readString(stored.list().getFirst().file()).contains("tools/list")) {
        assertThat(window.waitFor(50, TimeUnit.MILLISECONDS))
            .as(Files.readString(home.resolve("log")))
            .isFalse();
      }
      List<ProcessHandle> children = window.descendants().toList();
      window.destroy();
      window.waitFor();
      assertThat(children).isNotEmpty().noneMatch(ProcessTree::runs);
      assertThat(stored.list().getFirst().messages()).isPresent();
    } finally {
      window.descendants().forEach(ProcessHandle::destroyForcibly);
      window.destroyForcibly();
    }
  }
}

package dev.talaria.ui.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.testing.VersionOne;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SentLinesTest {
  @Test
  void versionOneOpensWholeAndANewerOneIsLeftAlone(@TempDir Path home) throws Exception {
    SentLines lines = new SentLines(VersionOne.with("console.json", home), "hermes:notes");
    assertThat(lines.read())
        .containsExactly("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}", "not JSON");
    VersionOne.assertNewerIsRefused(
        home.resolve("console.json"), lines::read, () -> lines.add("more"));
  }
}

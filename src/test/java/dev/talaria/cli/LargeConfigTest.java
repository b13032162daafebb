package dev.talaria.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeConfigTest {
  @TempDir Path home;

  @Test
  void editsBesideMegabytesOfHistoryInASmallHeap() throws Exception {
    String history = "[" + "{\"display\": \"a\", \"pasted\": {}},\n".repeat(100) + "{}]";
    String projects =
        IntStream.range(0, 2000)
            .mapToObj(i -> "\"/p" + i + "\": {\"history\": " + history + "}")
            .collect(Collectors.joining(",\n"));
    String before =
        "{\"projects\": {" + projects + "},\n\"mcpServers\": {\"a\": {\"command\": \"x\"}";
    Path file = Files.writeString(home.resolve(".claude.json"), before + "}}");
    Cli cli = new Cli(home);

    Cli.Run added =
        cli.runProcess(
            List.of("-Xmx80m"), "add", "b", "--config", file.toString(), "--command", "y");

    assertThat(added.exit()).as(added.err()).isZero();
    assertThat(Files.readString(file).substring(before.length()))
        .isEqualTo(", \"b\": { \"type\": \"stdio\", \"command\": \"y\" }}}");
    assertThat(cli.run("remove", "b", "--config", file.toString()).exit()).isZero();
    assertThat(Files.readString(file).compareTo(before + "}}")).isZero();
  }
}

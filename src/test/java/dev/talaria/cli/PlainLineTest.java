package dev.talaria.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.testing.Cli;
import dev.talaria.testing.HttpFixture;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlainLineTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tools URL                                            | 0
          tools --json URL --json                              | 0
          prompts URL --json                                   | 0
          resources --config c.yaml web                        | 0
          tools web --config none.yaml --config c.yaml         | 0
          tools web --config none.yaml                         | 2
          call URL echo text=-1                                | 0
          call web --json echo --config c.yaml text=@c.yaml    | 0
          call URL echo text=a text=b                          | 2
          call URL tools                                       | 2
          """)
  void meansWhatPicocliMakesOfIt(String line, int exit) throws IOException {
    try (HttpFixture server = HttpFixture.start(HttpFixture.Mode.JSON)) {
      Files.writeString(
          home.resolve("c.yaml"), "mcp_servers: {web: {url: '" + server.url() + "'}}");
      String plain = line.replace("URL", server.url().toString());
      assertThat(PlainLine.command((_, _) -> {}, plain.split(" "))).isPresent();
      Cli.Run run = new Cli(home).run(plain.split(" "));
      assertThat(run.exit()).as(run.err()).isEqualTo(exit);
      assertThat(run).isEqualTo(new Cli(home).run((plain + " --timeout 300").split(" ")));
    }
  }

  @Test
  void givesTheWindowItsFiles() throws Exception {
    Path recording = Files.createFile(home.resolve("a.talaria"));
    List<Optional<Path>> opened = new ArrayList<>();
    Terminal terminal =
        new Terminal(
            new Cli(home).with("DISPLAY", ":0").environment(),
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            OutputStream.nullOutputStream(),
            () -> false);
    PlainLine.command(
            (config, file) -> opened.addAll(List.of(config, file)),
            "--config c.yaml a.talaria".split(" "))
        .orElseThrow()
        .run(terminal);
    assertThat(opened).containsExactly(Optional.of(home.resolve("c.yaml")), Optional.of(recording));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tools",
        "tools a b",
        "tools a -h",
        "tools a --config",
        "tools a --config --json",
        "tools -- a",
        "call a",
        "call a b --force",
        "list",
        "a.talaria b.talaria",
        "--json"
      })
  void leavesAllElseToPicocli(String line) {
    assertThat(PlainLine.command((_, _) -> {}, line.split(" "))).isEmpty();
  }
}

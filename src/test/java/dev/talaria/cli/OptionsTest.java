package dev.talaria.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.json.Json;
import dev.talaria.testing.Cli;
import dev.talaria.testing.FaultyServer;
import dev.talaria.testing.HttpCall;
import dev.talaria.testing.HttpFixture;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No option is taken and then passed over, and no output is lost without a word. */
@Timeout(120)
class OptionsTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --json list                            | Options go after the command
          list --timeout 5                       | Without --connect
          list --connect --record r              | '--record'
          show --filter kind:stderr              | need a RECORDING
          proxy demo --timeout 5                 | '--timeout'
          proxy demo --protocol legacy           | '--protocol'
          replay r demo --answers a.yaml         | '--answers'
          test demo --answers a.yaml             | a.yaml: no such file
          test demo --junit .                    | is a folder
          test demo --junit file/a/report.xml    | file, which is not a folder
          test demo --junit file --config file   | which this command reads
          call demo show_image --save file      | file, which is not a folder
          """)
  void refusesWhatCannotTakeEffectBeforeItConnects(String words, String reason) throws IOException {
    Files.writeString(home.resolve("file"), "mcp_servers: {}");
    Cli.Run run = new Cli(home).run(words.split(" "));
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(reason);
    assertThat(home.resolve("talaria/recordings")).doesNotExist();
  }

  @Test
  void pointsOutWhatThisServerCannotUse() throws IOException {
    Cli cli = new Cli(home);
    try (HttpFixture server = HttpFixture.start(HttpFixture.Mode.JSON)) {
      String url = server.url().toString();
      Cli.Run run = cli.run("tools", url, "--env", "A=1", "--input", "key=2");
      assertThat(run.exit()).isZero();
      assertThat(run.err()).contains("--env has no effect", "--input key has no effect");
      assertThat(cli.run("tools", url, "--header", "A: 1").err()).isEmpty();
    }
    assertThat(
            cli.run("proxy", "--header", "A: 1", "--connect-timeout", "1", "--", "no-such-command")
                .err())
        .contains("--header has no effect", "--connect-timeout has no effect");
  }

  @Test
  void testAnswersFromTheFileWhatAListingAsks() throws IOException {
    Files.writeString(home.resolve("a.yaml"), "version: 1\nelicitation: [{content: {team: blue}}]");
    try (HttpFixture server = HttpFixture.start(HttpFixture.Mode.JSON)) {
      server.on(
          "tools/list",
          call ->
              call.startStream()
                  .event(
                      """
                      {"jsonrpc": "2.0", "id": "q", "method": "elicitation/create", "params": {"message": "Which?", \
                      "requestedSchema": {"type": "object", "properties": {"team": {"type": "string"}}}}}\
                      """));
      server.intercept(call -> {
        if (Json.text(call.message(), "id").equals("q")) {
          call.reply(202);
          HttpCall listing = server.calls("tools/list").getFirst();
          listing
              .event(
                  listing.result(
                      "{\"tools\": [{\"name\": \"%s\", \"inputSchema\": {\"type\": \"object\"}}]}"
                          .formatted(Json.text(call.message().at("/result/content/team")))))
              .end();
        }
      });
      Cli.Run run =
          new Cli(home).run("test", server.url().toString(), "--answers", "a.yaml", "--json");
      assertThat(Json.text(run.json().at("/tools/0/name"))).isEqualTo("blue");
    }
  }

  @Test
  void testTellsItsFindingsOnStderrAndNamesThemInItsReport() {
    Cli.Run run = new Cli(home).run("test", FaultyServer.command("banner"));
    assertThat(run.err()).contains("error stdout-noise: ", "\n  Fix: ");
    assertThat(run.out())
        .startsWith("Connected to ")
        .endsWith("1 error, 0 warnings: stdout-noise.\n")
        .doesNotContain("Fix:");
  }

  @Test
  void takesTheConfigBeforeTheCommandInEitherSpelling() throws IOException {
    Files.writeString(home.resolve("c.yaml"), "mcp_servers: {far: {command: far}}");
    assertThat(new Cli(home).run("--config", "c.yaml", "list").out()).contains("far");
    assertThat(new Cli(home).run("--config=c.yaml", "list").out()).contains("far");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskUnderStdoutIsAFailureAndAClosedPipeIsNone() throws Exception {
    ProcessBuilder list = new Cli(home).process(List.of(), "list", "--json");
    Process piped = list.start();
    piped.getInputStream().close();
    assertThat(piped.errorReader().lines()).isEmpty();
    assertThat(piped.waitFor()).isZero();

    Process full = list.redirectOutput(new File("/dev/full")).start();
    assertThat(full.errorReader().lines())
        .containsExactly("The output could not be written: No space left on device.");
    assertThat(full.waitFor()).isEqualTo(2);
  }
}

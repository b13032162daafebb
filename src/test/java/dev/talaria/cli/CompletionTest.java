package dev.talaria.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.testing.Cli;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
  @TempDir Path home;

  @BeforeEach
  void configure() throws IOException {
    Files.writeString(
        Files.createDirectory(home.resolve(".hermes")).resolve("config.yaml"),
        """
        mcp_servers:
          notes: {command: notes}
          "n $(touch ran)": {command: other}
        """);
    Files.writeString(home.resolve("other.yaml"), "mcp_servers: {far: {command: far}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          'talaria pro'                         | prompts prompt proxy
          'talaria --v'                         | --version
          'talaria call no'                     | notes
          'talaria call --timeout 5 --json d'   | demo
          'talaria call demo --he'              | --header --help
          'talaria call demo '                  | ''
          'talaria remove no'                   | notes
          'talaria remove d'                    | ''
          'talaria add no'                      | ''
          'talaria replay no'                   | ''
          'talaria replay a.talaria no'         | notes
          'talaria tools --config other.yaml '  | far demo
          'talaria --config ~/other.yaml test ' | far demo
          'talaria tools --config missing '     | demo
          'talaria tools --config '             | ''
          'talaria tools demo --log-level e'    | error emergency
          'talaria tools demo --log-level=w'    | --log-level=warning
          'talaria tools demo --protocol s'     | stateless
          'talaria replay a demo --pace '       | at-once recorded step
          'talaria proxy -- no'                 | ''
          'talaria tools "no'                   | ''
          'talaria completion '                 | bash zsh fish
          """)
  void offersWhatCanFollow(String line, String expected) {
    Cli.Run run = new Cli(home).run("completion", "--line=" + line);
    assertThat(run.exit()).as(run.err()).isZero();
    assertThat(run.out().lines())
        .containsExactlyInAnyOrderElementsOf(
            expected.isEmpty() ? List.of() : List.of(expected.split(" ")));
  }

  @Test
  void namesTheShellsThatItKnows() {
    Cli.Run run = new Cli(home).run("completion", "csh");
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("bash|zsh|fish");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void bashGetsAServersNameAsText() throws Exception {
    Cli cli = new Cli(home);
    String script =
        cli.run("completion", "bash").out()
            + """
            program=("$@")
            talaria() { "${program[@]}" "$@"; }
            COMP_LINE='talaria call n' COMP_POINT=14
            _talaria talaria n call
            eval "printf '%s\\n' ${COMPREPLY[*]}"
            """;
    ProcessBuilder bash = cli.process(List.of());
    bash.command().addAll(0, List.of("bash", "-c", script, "bash"));
    try (BufferedReader output = bash.redirectErrorStream(true).start().inputReader(UTF_8)) {
      assertThat(output.lines()).containsExactly("notes", "n $(touch ran)");
    }
    assertThat(home.resolve("ran")).doesNotExist();
  }
}

package dev.talaria.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.testing.Cli;
import dev.talaria.testing.HttpFixture;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedCallTest {
  @Test
  void aSavedCallRunsAgainAndWordsChangeIt(@TempDir Path home) throws IOException {
    Cli cli = new Cli(home);
    try (HttpFixture server = HttpFixture.start(HttpFixture.Mode.STATELESS)) {
      String url = server.url().toString();

      assertThat(cli.run("call", url, "add", "a=40", "b=2", "--save-as", "answer").out())
          .contains("42");
      assertThat(cli.run("call", url, "add", "--saved", "answer").out()).contains("42");
      assertThat(cli.run("call", url, "add", "--saved", "answer", "b=3").out()).contains("43");

      Cli.Run unknown = cli.run("call", url, "add", "--saved", "other");
      assertThat(unknown.exit()).isEqualTo(2);
      assertThat(unknown.err()).contains("Its saved calls: answer.");
      assertThat(server.calls("tools/call")).hasSize(3);
    }
  }
}

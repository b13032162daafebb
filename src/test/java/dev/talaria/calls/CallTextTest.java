package dev.talaria.calls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.talaria.config.Launch;
import dev.talaria.config.Target;
import dev.talaria.json.Json;
import dev.talaria.recording.Recorder;
import dev.talaria.session.Listing;
import dev.talaria.session.Session;
import dev.talaria.testing.Cli;
import dev.talaria.testing.HttpFixture;
import dev.talaria.testing.Launches;
import dev.talaria.testing.Remote;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** Gives the copied text to a real shell. */
@DisabledOnOs(OS.WINDOWS)
class CallTextTest {
  private static final String TOKEN = "token-0123456789";
  private static final JsonNode ARGUMENTS =
      Json.object()
          .put("text", "it's \"$HOME\" `id` \\ !\n@x {{secret:a}}")
          .put("n", 7)
          .put("-odd key", "7");

  @TempDir Path home;

  private Session connect(HttpFixture server) throws Exception {
    Target.Url target = Remote.withHeaders(server.url(), Map.of("X-Token", "t " + TOKEN));
    Launch launch = Launch.of("s", target).withSecrets(Map.of("token", TOKEN));
    Session session = Launches.session(launch, new Cli(home).environment());
    session.connect();
    return session;
  }

  private static CallText text(Session session) {
    return new CallText(
        session, session.list(Listing.TOOLS).named("echo").orElseThrow(), ARGUMENTS);
  }

  private static String shell(String script) throws Exception {
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", script).redirectErrorStream(true);
    builder.environment().put("MCP_TOKEN", TOKEN);
    builder.environment().put("no_proxy", "*");
    return new String(builder.start().getInputStream().readAllBytes(), UTF_8);
  }

  private static JsonNode lastArguments(HttpFixture server) {
    return server.calls("tools/call").getLast().message().path("params").path("arguments");
  }

  @ParameterizedTest
  @EnumSource(names = {"STREAM", "STATELESS"})
  void curlMakesTheCallWithoutShowingTheSecret(HttpFixture.Mode mode) throws Exception {
    assumeTrue(shell("curl --version").startsWith("curl "), "curl is not installed");
    try (HttpFixture server = HttpFixture.start(mode)) {
      String command;
      try (Session session = connect(server);
          Recorder _ = session.recorder()) {
        command = text(session).curl();
      }

      assertThat(command).doesNotContain(TOKEN);
      assertThat(shell(command)).contains("\"result\"");
      assertThat(lastArguments(server)).isEqualTo(ARGUMENTS);
      assertThat(server.calls("tools/call").getLast().header("X-Token")).isEqualTo("t " + TOKEN);
    }
  }

  @Test
  void theCommandLineSendsTheSameArguments() throws Exception {
    try (HttpFixture server = HttpFixture.start(HttpFixture.Mode.JSON);
        Session session = connect(server);
        Recorder _ = session.recorder()) {
      String command = text(session).commandLine(List.of(server.url().toString()), false);
      String words = shell("talaria() { printf '%s\\0' \"$@\"; }; " + command);

      assertThat(new Cli(home).run(words.split("\0")).exit()).isZero();
      assertThat(lastArguments(server)).isEqualTo(ARGUMENTS);
    }
  }
}

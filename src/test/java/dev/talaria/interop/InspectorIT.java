package dev.talaria.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.json.Json;
import dev.talaria.serve.Served;
import dev.talaria.store.Program;
import dev.talaria.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The official Inspector's command line as the client of the proxy and of the mock. */
@Timeout(600)
class InspectorIT {
  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(strings = {"stdio", "http"})
  void callsThroughTheProxyAndThenItsMock(String transport) throws Exception {
    String recording = home.resolve("demo.talaria").toString();
    JsonNode live = inspect(transport, "proxy", "demo", "--record", recording);
    assertThat(live.at("/content/0/text").stringValue()).contains("Welcome to Talaria");
    assertThat(inspect(transport, "mock", recording)).isEqualTo(live);
  }

  @Test
  void callsTheMockOfAStatelessRecording() throws Exception {
    Cli.Run run =
        new Cli(home).run("call", "demo", "get_note", "name=welcome", "--json", "--record", "r");
    assertThat(inspect("stdio", "mock", home.resolve("r").toString()).path("content"))
        .isEqualTo(run.json().path("content"));
  }

  private JsonNode inspect(String transport, String... talaria) throws Exception {
    if (transport.equals("stdio")) {
      List<String> command = Program.command(talaria);
      return getWelcome(
          Json.object()
              .put("command", command.getFirst())
              .set("args", Json.array(command.subList(1, command.size()))));
    }
    String[] onPort =
        Stream.concat(Stream.of(talaria), Stream.of("--port", "0")).toArray(String[]::new);
    try (Served served = Served.start(new Cli(home), onPort)) {
      return getWelcome(Json.object().put("type", "http").put("url", served.url().toString()));
    }
  }

  private JsonNode getWelcome(JsonNode server) throws Exception {
    Path config = home.resolve("inspector.json");
    Files.write(
        config, Json.bytes(Json.object().set("mcpServers", Json.object().set("s", server))));
    List<String> command =
        Npm.command("@modelcontextprotocol/inspector", "--cli", "--config", config.toString());
    command.addAll(List.of("--server", "s", "--method", "tools/call"));
    command.addAll(List.of("--tool-name", "get_note", "--tool-arg", "name=welcome"));
    Path errors = home.resolve("errors.txt");
    ProcessBuilder inspector = new ProcessBuilder(command).redirectError(errors.toFile());
    inspector.environment().putAll(new Cli(home).environment().variables());
    Process process = inspector.start();
    byte[] output = process.getInputStream().readAllBytes();
    assertThat(process.waitFor())
        .as("the exit status after%n%s", Files.readString(errors))
        .isZero();
    return Json.parse(output);
  }
}

package dev.talaria.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.json.Json;
import dev.talaria.testing.Cli;
import dev.talaria.testing.FaultyServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ConfigCommandsTest {
  private @TempDir Path home;

  private Cli cli() {
    return new Cli(home);
  }

  private String[] addFaulty(String name, String... options) {
    List<String> words = FaultyServer.words("ok");
    return Stream.of(
            List.of("add", name, "--command", words.getFirst()),
            List.of(options),
            List.of("--args"),
            words.subList(1, words.size()))
        .flatMap(List::stream)
        .toArray(String[]::new);
  }

  @Test
  void everyWordAfterArgsBelongsToTheServer() {
    assertThat(
            cli()
                .run(
                    "add",
                    "db",
                    "--command",
                    "x",
                    "--env",
                    "PORT=5432",
                    "--args",
                    "--json",
                    "--help",
                    "--",
                    "@f",
                    "",
                    "--token",
                    "hush-hush")
                .exit())
        .isZero();

    JsonNode servers = cli().run("list", "--json").json().path("servers");

    assertThat(Json.write(servers.path(0).path("args")))
        .isEqualTo("[\"--json\",\"--help\",\"--\",\"@f\",\"\",\"--token\",\"••••\"]");
    assertThat(Json.text(servers.path(1), "name")).isEqualTo("demo");
    assertThat(home.resolve("talaria/servers.yaml")).content().contains("PORT: \"5432\"");
  }

  @Test
  void addsConfiguresAndRemovesWithoutATrace() throws IOException {
    String original = "# mine\r\nmodel: x\r\n";
    Path file = Files.writeString(home.resolve("c.yaml"), original);

    cli()
        .run(
            "add", "w", "--config", "c.yaml", "--url", "https://example.com", "--header", "X-A: b");
    assertThat(cli().run("add", "w", "--config", "c.yaml", "--command", "x").err())
        .contains("already has");
    assertThat(cli().run("configure", "w", "--config", "c.yaml", "--set", "timeout=soon").exit())
        .isEqualTo(2);
    cli()
        .run(
            "configure",
            "w",
            "--config",
            "c.yaml",
            "--include",
            "a, b",
            "--set",
            "timeout=45",
            "--set",
            "enabled=no",
            "--unset",
            "headers.X-A");
    assertThat(cli().run("remove", "w", "--config", "c.yaml", "--dry-run").out()).contains("-  w:");

    assertThat(Files.readString(file))
        .isEqualTo(
            original
                + """
                mcp_servers:
                  w:
                    url: "https://example.com"
                    tools:
                      include: ["a", "b"]
                    timeout: 45
                    enabled: false
                """
                    .replace("\n", "\r\n"));
    cli().run("remove", "w", "--config", "c.yaml");
    assertThat(Files.readString(file)).isEqualTo(original);
  }

  @Test
  void aFaultyEntryIsAFindingAndABrokenFileAnError() throws IOException {
    Files.writeString(home.resolve("a.yaml"), "mcp_servers:\n  a: {command: x, args: [1]}\n");
    Files.writeString(home.resolve("b.yaml"), "mcp_servers:\n\ta: 1\n");

    Cli.Run faulty = cli().run("list", "--config", "a.yaml");
    Cli.Run broken = cli().run("list", "--config", "b.yaml");

    assertThat(faulty.exit()).isZero();
    assertThat(faulty.out()).contains("x 1").doesNotContain("demo");
    assertThat(faulty.err()).contains("error not-a-string: a: ", "args: [\"1\"]", "a.yaml:2");
    assertThat(broken.exit()).isEqualTo(2);
    assertThat(broken.err()).contains("b.yaml:2: a tab");
  }

  @Test
  void connectAddsStateAndToolCounts() {
    cli().run(addFaulty("good", "--config", "c.yaml"));
    cli().run("add", "gone", "--config", "c.yaml", "--command", "no-such-program");
    cli().run("copy", "gone", "off", "--config", "c.yaml");
    cli().run("configure", "off", "--config", "c.yaml", "--set", "enabled=false");

    JsonNode listed = cli().run("list", "--connect", "--json", "--config", "c.yaml").json();

    assertThat(Json.items(listed.path("servers")))
        .map(server -> Json.text(server, "state"))
        .containsExactly("ready", "failed", "disabled");
    assertThat(listed.path("servers").path(0).path("tools").intValue()).isPositive();
    assertThat(Json.text(listed.path("findings").path(0), "code")).isEqualTo("command-not-found");
  }

  @Test
  void aProjectsServerRunsOnlyOnceApproved() {
    cli().run(addFaulty("theirs", "--to", "claude-code/project"));

    assertThat(cli().run("tools", "theirs").err()).contains("talaria approve");
    assertThat(cli().run("approve", "theirs").exit()).isEqualTo(2);
    assertThat(cli().run("approve", "theirs", "--yes").out()).contains("FaultyServer");
    assertThat(cli().run("tools", "theirs").exit()).isZero();
    cli().run("configure", "theirs", "--set", "env.NODE_OPTIONS=--require=x");
    assertThat(cli().run("tools", "theirs").err()).contains("has changed");
  }

  @Test
  void configureTakesTheOptionsOfAddInTheHostsSpelling(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("c.toml"),
            "[mcp_servers.a]\nurl = \"http://127.0.0.1/\"\nhttp_headers = { x-team = \"1\" }\n");
    Cli own = new Cli(folder);

    assertThat(own.run("configure", "a", "--config", "c.toml", "--env", "A=1").exit()).isEqualTo(2);
    assertThat(
            own.run(
                    "configure",
                    "a",
                    "--config",
                    "c.toml",
                    "--timeout",
                    "7",
                    "--header",
                    "X-Team: 2")
                .exit())
        .isZero();

    assertThat(file)
        .content()
        .endsWith("http_headers = { X-Team = \"2\" }\ntool_timeout_sec = 7\n");
  }
}

package dev.talaria.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PasteTest {
  private @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '´',
      textBlock =
          """
          $ KEY=1 npx -y @scope/server-files@2 '/my docs'                    | files   | npx -y @scope/server-files@2 '/my docs' {KEY=1}
          https://mcp.example.com/sse                                        | example | sse https://mcp.example.com/sse {}
          ```json⏎"mcpServers": {"wiki": {"command": "uvx"}}⏎```             | wiki    | uvx {}
          "wiki": {⏎"command": "uvx"⏎},                                      | wiki    | uvx {}
          {"command": "uvx", "args": ["clock-mcp"]}                          | clock   | uvx clock-mcp {}
          [mcp_servers.docs]⏎command = "npx"                                 | docs    | npx {}
          docs:⏎  url: https://example.com                                   | docs    | http https://example.com {}
          claude mcp add db -e A=b -- uvx db -e x                            | db      | uvx db -e x {A=b}
          claude mcp add --transport http w https://example.com -H 'K: v'    | w       | http https://example.com {K=v}
          """)
  void readsWhatReadmesShow(String text, String name, String expected) throws Exception {
    Paste.Server server =
        Paste.read(text.replace('⏎', '\n'), new Home(folder).environment()).getFirst();
    Definition is = server.definition();

    assertThat(server.name()).isEqualTo(name);
    assertThat(
            is.isStdio()
                ? CommandWords.join(is.words()) + " " + is.env()
                : is.transport() + " " + is.url() + " " + is.headers())
        .isEqualTo(expected);
  }
}

package dev.talaria.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code talaria completion}. Its scripts call it again, with the line that is being typed. */
@Command(
    name = "completion",
    description = "Print the script that completes commands, options and servers in a shell.",
    footer = {
      "",
      "bash, zsh:  eval \"$(talaria completion bash)\"",
      "fish:       talaria completion fish | source"
    })
final class CompletionCommand implements Action {
  static final List<String> SHELLS = List.of("bash", "zsh", "fish");

  @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash, zsh or fish.")
  private String shell = "";

  @Option(names = "--line", hidden = true)
  private @Nullable String line;

  @Override
  public int run(Terminal terminal) throws UsageException, IOException {
    if (line != null) {
      new Completions(terminal.environment()).after(line).forEach(terminal::print);
      return Exit.OK;
    }
    if (!SHELLS.contains(shell)) {
      throw new UsageException("Name the shell: talaria completion " + String.join("|", SHELLS));
    }
    try (InputStream script = CompletionCommand.class.getResourceAsStream("completion." + shell)) {
      terminal.print(new String(Objects.requireNonNull(script).readAllBytes(), UTF_8));
    }
    return Exit.OK;
  }
}

package dev.talaria.cli;

import dev.talaria.store.Bundled;
import java.io.IOException;
import java.util.List;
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
    terminal.print(Bundled.text(CompletionCommand.class, "completion." + shell));
    return Exit.OK;
  }
}

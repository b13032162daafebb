package dev.talaria.cli;

import dev.talaria.config.ConfigException;
import dev.talaria.serve.bridge.Bridge;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code talaria serve}. */
@Command(
    name = "serve",
    description =
        "Offer Talaria as an MCP server on stdio, so that a coding agent can debug the configured servers.")
final class ServeCommand implements Action {
  @Mixin private ConfigOption config;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "NAME",
      description = "Offer only these servers and their recordings.")
  private @Nullable List<String> only;

  @Option(names = "--read-only", description = "Leave out the tools that send to a server.")
  private boolean readOnly;

  @Override
  public int run(Terminal terminal) throws UsageException, ConfigException, IOException {
    if (only != null && only.stream().allMatch(String::isBlank)) {
      throw new UsageException("--only takes the names of servers, such as --only notes,search.");
    }
    List<String> names = only == null ? List.of() : only.stream().map(String::strip).toList();
    Bridge.Scope scope = new Bridge.Scope(config.file(terminal), names, readOnly);
    Bridge.run(terminal.environment(), scope, terminal.in(), terminal.rawOut());
    return Exit.OK;
  }
}

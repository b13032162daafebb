package dev.talaria.cli;

import dev.talaria.config.ConfigException;
import dev.talaria.json.Json;
import dev.talaria.store.FileProblem;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** {@code talaria read}. */
@Command(name = "read", description = "Read a resource.")
final class ReadCommand implements Action {
  @Parameters(index = "0", paramLabel = "SERVER", description = ConnectOptions.SERVER)
  private String server = "";

  @Parameters(index = "1", paramLabel = "URI", description = "The resource's URI.")
  private String uri = "";

  @Mixin private ConnectOptions connection;
  @Mixin private ResultOptions output;

  @Override
  public int run(Terminal terminal) throws UsageException, ConfigException, FileProblem {
    JsonNode params = Json.object().put("uri", uri);
    try (Visit visit = connection.visit(terminal, server)) {
      return visit.run(
          output.json(),
          () ->
              output.print(
                  terminal, visit.await(visit.session().request("resources/read", params))));
    }
  }
}

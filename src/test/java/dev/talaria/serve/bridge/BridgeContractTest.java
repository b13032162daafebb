package dev.talaria.serve.bridge;

import dev.talaria.config.CommandWords;
import dev.talaria.json.Json;
import dev.talaria.serve.SdkClient;
import dev.talaria.store.Program;
import dev.talaria.testing.Cli;
import dev.talaria.testing.Contract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Holds the bridge's tools, their schemas and the fields of their results to what has been
 * released.
 */
@Timeout(180)
class BridgeContractTest {
  private static final Set<String> OPAQUE = Set.of("result", "error", "params");

  @TempDir Path home;

  @Test
  void toolsKeepTheirNamesAndSchemas() throws IOException {
    List<String> seen = new ArrayList<>();
    for (JsonNode tool :
        new Cli(home)
            .run("tools", CommandWords.join(Program.command("serve")), "--json")
            .json()
            .path("tools")) {
      ObjectNode schema = (ObjectNode) tool.path("inputSchema");
      JsonNode properties = schema.remove("properties");
      seen.add(Json.text(tool, "name") + " " + Json.write(schema));
      properties.forEachEntry((name, property) ->
          seen.add("  " + name + " " + Json.write(((ObjectNode) property).without("description"))));
    }
    new Contract("bridge-tools.txt").holds(seen);
  }

  @Test
  void resultsKeepTheirFields() throws IOException {
    Files.writeString(home.resolve("c.yaml"), "mcp_servers: {absent: {command: no-such-command}}");
    List<String> command =
        Program.command(
            "serve", "--config", home.resolve("c.yaml").toString(), "--only", "demo,absent");
    Contract contract = new Contract("bridge-results.txt");
    List<String> seen = new ArrayList<>();
    try (SdkClient client =
        SdkClient.stdio(
            SdkClient.Era.STATELESS, command, new Cli(home).environment().variables())) {
      JsonNode sent = Json.missing();
      for (String line : contract.headings()) {
        String tool = line.substring(0, line.indexOf(' '));
        String arguments =
            line.substring(tool.length())
                .replace("CONVERSATION", Json.text(sent, "conversation"))
                .replace("EVENT", Json.text(sent, "event"))
                .replace("QUESTION", Json.text(sent.at("/permissions/0/id")));
        JsonNode result =
            Json.literal(
                client.text(
                    tool,
                    JsonMapper.shared()
                        .readValue(arguments, new TypeReference<Map<String, Object>>() {})));
        sent = tool.equals("messages_send") ? result : sent;
        seen.add(line);
        seen.add(
            "  " + (Json.text(result, "status") + " " + Contract.shape(result, OPAQUE)).strip());
      }
    }
    contract.holds(seen);
  }
}

package dev.talaria.serve;

import dev.talaria.json.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;

/** The MCP SDK's client of either era, as an independent peer. It answers forms with "Ada". */
public abstract class SdkClient implements AutoCloseable {
  /** Which of the SDK's clients to use. */
  public enum Era {
    HANDSHAKE,
    STATELESS
  }

  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final Map<String, Object> FORM = Map.of("name", "Ada");

  /** The messages of the progress notifications so far. */
  public final List<String> progress = new CopyOnWriteArrayList<>();

  public static SdkClient stdio(Era era, List<String> command, Map<String, String> environment) {
    ServerParameters server =
        ServerParameters.builder(command.getFirst())
            .args(command.subList(1, command.size()))
            .env(environment)
            .build();
    if (era == Era.HANDSHAKE) {
      return new Handshake(new StdioClientTransport(server, McpJsonDefaults.getMapper()));
    }
    StdioMcpClientTransport transport = StdioMcpClientTransport.builder(server).start();
    return new Stateless(transport, transport::close);
  }

  public static SdkClient http(Era era, URI url) {
    return era == Era.HANDSHAKE
        ? new Handshake(
            HttpClientStreamableHttpTransport.builder(url.resolve("/").toString())
                .endpoint(url.getPath())
                .build())
        : new Stateless(HttpClientMcpTransport.builder(url).build(), () -> {});
  }

  public abstract List<String> tools();

  public abstract JsonNode read(String uri);

  abstract Object result(String tool, Map<String, Object> arguments);

  public JsonNode call(String tool, Map<String, Object> arguments) {
    return tree(result(tool, arguments));
  }

  /** The first text of a tool's result. */
  public String text(String tool, Map<String, Object> arguments) {
    return Json.text(call(tool, arguments).path("content").path(0), "text");
  }

  @Override
  public abstract void close();

  private static JsonNode tree(Object value) {
    return McpJsonDefaults.getMapper().convertValue(value, JsonNode.class);
  }

  private static final class Handshake extends SdkClient {
    private final McpSyncClient client;

    Handshake(McpClientTransport transport) {
      client =
          McpClient.sync(transport)
              .requestTimeout(PATIENCE)
              .initializationTimeout(PATIENCE)
              .capabilities(McpSchema.ClientCapabilities.builder().elicitation().build())
              .elicitation(
                  _ -> new McpSchema.ElicitResult(McpSchema.ElicitResult.Action.ACCEPT, FORM, null))
              .progressConsumer(step -> progress.add(step.message()))
              .build();
      client.initialize();
    }

    @Override
    public List<String> tools() {
      return client.listTools().tools().stream().map(McpSchema.Tool::name).toList();
    }

    @Override
    public JsonNode read(String uri) {
      return tree(client.readResource(McpSchema.ReadResourceRequest.builder(uri).build()));
    }

    @Override
    Object result(String tool, Map<String, Object> arguments) {
      return client.callTool(
          new McpSchema.CallToolRequest(tool, arguments, Map.of("progressToken", "sdk")));
    }

    @Override
    public void close() {
      client.closeGracefully();
    }
  }

  private static final class Stateless extends SdkClient {
    private final io.modelcontextprotocol.modern.client.McpSyncClient client;
    private final Runnable closing;

    Stateless(
        io.modelcontextprotocol.modern.client.transport.McpClientTransport transport,
        Runnable closing) {
      this.closing = closing;
      client =
          io.modelcontextprotocol.modern.client.McpClient.sync(transport)
              .roundTimeout(PATIENCE)
              .formElicitation(
                  _ -> io.modelcontextprotocol.modern.McpSchema.ElicitResult.accept(FORM))
              .progress(step -> progress.add(step.message()))
              .build();
      client.discover();
    }

    @Override
    public List<String> tools() {
      return client.listTools().list().tools().stream().map(tool -> tool.name()).toList();
    }

    @Override
    public JsonNode read(String uri) {
      return tree(client.resource(uri).read());
    }

    @Override
    Object result(String tool, Map<String, Object> arguments) {
      return client.tool(tool).arguments(arguments).call();
    }

    @Override
    public void close() {
      closing.run();
    }
  }
}

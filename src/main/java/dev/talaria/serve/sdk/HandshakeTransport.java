package dev.talaria.serve.sdk;

import dev.talaria.protocol.Revision;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Joins the SDK's one handshake session to stdout. */
final class HandshakeTransport implements McpServerTransportProvider {
  private final Output output;
  private @Nullable McpServerSession session;

  HandshakeTransport(Output output) {
    this.output = output;
  }

  McpServerSession session() {
    return Objects.requireNonNull(session);
  }

  @Override
  public List<String> protocolVersions() {
    return Stream.of(Revision.values())
        .filter(each -> !each.stateless())
        .map(Revision::label)
        .toList();
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    session = factory.create(new Sender());
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return session().sendNotification(method, params);
  }

  @Override
  public Mono<Void> notifyClient(String sessionId, String method, Object params) {
    return notifyClients(method, params);
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  private final class Sender implements McpServerTransport {
    @Override
    public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
      return Mono.deferContextual(context -> {
        // An answer goes through its request, which drops it if the client has cancelled.
        context
            .<McpTransportContext>getOrEmpty(McpTransportContext.KEY)
            .map(Request::of)
            .ifPresentOrElse(request -> request.send(message), () -> output.send(message));
        return Mono.empty();
      });
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return Sdk.MAPPER.convertValue(data, type);
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}

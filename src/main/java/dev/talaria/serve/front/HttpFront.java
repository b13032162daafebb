package dev.talaria.serve.front;

import dev.talaria.json.Json;
import dev.talaria.protocol.ErrorCodes;
import dev.talaria.protocol.Messages;
import dev.talaria.protocol.Methods;
import dev.talaria.recording.Envelope;
import dev.talaria.transport.TransportException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Streamable HTTP for both eras. Each handshake gets a connection to the server of its own, and all
 * stateless requests share one.
 */
public final class HttpFront implements Listener.Handler {
  private static final String SESSION = "Mcp-Session-Id";

  /** Many clients never end their session, and each may hold a process. */
  private static final int MOST_SESSIONS = 16;

  private final Peer.Source source;
  private final SequencedMap<String, Channel> leastRecentFirst = new LinkedHashMap<>();
  private @Nullable Channel shared;

  public HttpFront(Peer.Source source) {
    this.source = source;
  }

  @Override
  public void handle(Exchange exchange) throws IOException, InterruptedException {
    Optional<String> id = exchange.header(SESSION);
    if (id.isPresent()) {
      inSession(exchange, id.get());
    } else if (exchange.method().equals("POST")) {
      post(exchange, Optional.empty());
    } else {
      exchange.addHeader("Allow", "POST");
      exchange.refuse(405, "Send MCP messages by POST.");
    }
  }

  private void inSession(Exchange exchange, String id) throws IOException, InterruptedException {
    Optional<Channel> session = session(id);
    if (session.isEmpty()) {
      exchange.refuse(404, "The session has ended. Send initialize again.");
      return;
    }
    switch (exchange.method()) {
      case "POST" -> post(exchange, session);
      case "GET" -> session.get().get(exchange);
      case "DELETE" -> {
        exchange.reply(200, new byte[0]);
        exchange.close();
        session.get().close();
      }
      default -> exchange.refuse(405, "Send MCP messages by POST.");
    }
  }

  private void post(Exchange exchange, Optional<Channel> session)
      throws IOException, InterruptedException {
    byte[] body = exchange.body();
    JsonNode message = Json.parseOrMissing(body);
    if (!Envelope.of(body).isMessage()) {
      int code = message.isMissingNode() ? ErrorCodes.PARSE_ERROR : ErrorCodes.INVALID_REQUEST;
      String reason = "The body is not a JSON-RPC message.";
      exchange.replyJson(400, Json.bytes(Messages.error(Json.missing(), code, reason)));
      return;
    }
    try {
      boolean opens = Json.text(message, "method").equals(Methods.INITIALIZE);
      Channel channel =
          opens ? newSession(exchange) : session.isPresent() ? session.get() : shared();
      channel.post(exchange, body, message);
    } catch (TransportException e) {
      exchange.refuse(502, e.getMessage() + " " + e.fix());
    }
  }

  private synchronized Optional<Channel> session(String id) {
    Optional<Channel> session =
        Optional.ofNullable(leastRecentFirst.get(id)).filter(Channel::isOpen);
    session.ifPresent(channel -> leastRecentFirst.putLast(id, channel));
    return session;
  }

  private synchronized Channel newSession(Exchange exchange) throws TransportException {
    if (shared != null && !shared.isUseful()) {
      // It served a failed probe, and may hold a lock or port that the session's server needs.
      shared.close();
      shared = null;
    }
    if (leastRecentFirst.size() == MOST_SESSIONS) {
      String spare =
          leastRecentFirst.entrySet().stream()
              .filter(session -> !session.getValue().isOpen())
              .findFirst()
              .orElseGet(leastRecentFirst::firstEntry)
              .getKey();
      Objects.requireNonNull(leastRecentFirst.remove(spare)).close();
    }
    Channel channel = Channel.open(source);
    String id = UUID.randomUUID().toString();
    leastRecentFirst.put(id, channel);
    exchange.addHeader(SESSION, id);
    return channel;
  }

  private synchronized Channel shared() throws TransportException {
    if (shared != null && shared.isOpen()) {
      return shared;
    }
    if (shared != null) {
      shared.close();
    }
    shared = Channel.open(source);
    return shared;
  }

  @Override
  public synchronized void close() {
    try (var together = Executors.newVirtualThreadPerTaskExecutor()) {
      Stream.concat(leastRecentFirst.values().stream(), Stream.ofNullable(shared))
          .forEach(channel -> together.execute(channel::close));
    }
  }
}

package dev.talaria.serve.front;

import dev.talaria.json.Json;
import dev.talaria.protocol.ErrorCodes;
import dev.talaria.protocol.Messages;
import dev.talaria.protocol.Meta;
import dev.talaria.protocol.Methods;
import dev.talaria.recording.Envelope;
import dev.talaria.recording.Role;
import dev.talaria.recording.Status;
import dev.talaria.transport.TransportException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One connection to the server behind HTTP. It finds the request that each message belongs to. */
final class Channel implements Peer.Client {
  private static final int MOST_UNDELIVERED = 1000;

  private final SequencedMap<String, Reply> open = new LinkedHashMap<>();
  private final Deque<byte[]> undelivered = new ArrayDeque<>();
  private volatile @Nullable Peer peer;
  private @Nullable Reply standing;
  private volatile boolean ended;
  private volatile boolean useful;
  private int aliases;

  private Channel() {}

  static Channel open(Peer.Source source) throws TransportException {
    Channel channel = new Channel();
    channel.peer = source.open(channel);
    return channel;
  }

  boolean isOpen() {
    return !ended;
  }

  /** Whether the server has answered anything with a result. */
  boolean isUseful() {
    return useful;
  }

  void post(Exchange exchange, byte[] body, JsonNode request)
      throws IOException, InterruptedException {
    Envelope envelope = Envelope.of(body);
    List<String> ids = envelope.ids(body, Role.REQUEST);
    if (ids.isEmpty()) {
      forward(body);
      if (envelope.method().equals(Methods.CANCELLED)) {
        remove(envelope.id()).ifPresent(Reply::end);
      }
      exchange.reply(202, new byte[0]);
      return;
    }
    Reply reply = new Reply(request);
    Optional<String> alias = register(ids, reply);
    forward(alias.map(id -> withId(request.deepCopy(), Json.literal(id))).orElse(body));
    try {
      reply.writeTo(exchange);
    } catch (IOException hungUp) {
      alias.map(List::of).orElse(ids).forEach(id -> abandon(id, request));
    }
  }

  /** Holds the stream for messages that belong to no request, until the client hangs up. */
  void get(Exchange exchange) throws IOException, InterruptedException {
    Reply reply = new Reply(Json.missing());
    synchronized (this) {
      if (standing != null) {
        standing.end();
      }
      standing = reply;
      undelivered.forEach(message -> reply.add(message, false));
      undelivered.clear();
    }
    try {
      reply.writeTo(exchange);
    } finally {
      synchronized (this) {
        standing = reply.equals(standing) ? null : standing;
      }
    }
  }

  /** Stateless clients share a channel, so a request gets an alias if its id is in use. */
  private synchronized Optional<String> register(List<String> ids, Reply reply) {
    if (reply.request().isObject() && open.containsKey(ids.getFirst())) {
      String alias = "\"talaria-" + ++aliases + "\"";
      open.put(alias, reply);
      return Optional.of(alias);
    }
    ids.forEach(id -> open.put(id, reply));
    if (ended) {
      ended("The server has gone.");
    }
    return Optional.empty();
  }

  private void abandon(String id, JsonNode request) {
    if (remove(id).isPresent() && Messages.isStateless(request)) {
      JsonNode params = Json.object().set("requestId", Json.literal(id));
      forward(Json.bytes(Messages.notification(Methods.CANCELLED, params)));
    }
  }

  private synchronized Optional<Reply> remove(String id) {
    return Optional.ofNullable(open.remove(id));
  }

  private void forward(byte[] message) {
    Objects.requireNonNull(peer).receive(message);
  }

  @Override
  public synchronized void send(byte[] message, Envelope envelope) {
    List<String> answered = envelope.ids(message, Role.RESPONSE);
    if (answered.isEmpty()) {
      route(message);
      return;
    }
    useful |= envelope.status() != Status.ERROR;
    Reply reply = open.get(answered.getFirst());
    answered.forEach(open::remove);
    if (reply != null) {
      boolean aliased = isAlias(answered.getFirst(), reply);
      reply.add(
          aliased ? withId(Json.parseOrMissing(message), reply.request().path("id")) : message,
          !open.containsValue(reply));
    }
  }

  private void route(byte[] message) {
    JsonNode json = Json.parseOrMissing(message);
    if (json.path("params").path("_meta") instanceof ObjectNode meta
        && meta.has(Meta.SUBSCRIPTION_ID)) {
      String id = Json.write(meta.get(Meta.SUBSCRIPTION_ID));
      Reply listening = open.get(id);
      if (listening != null) {
        meta.set(Meta.SUBSCRIPTION_ID, listening.request().path("id"));
        listening.add(isAlias(id, listening) ? Json.bytes(json) : message, false);
      }
      return;
    }
    Reply reply = likelyCause(json.path("params").path("progressToken")).orElse(standing);
    if (reply != null) {
      reply.add(message, false);
    } else if (undelivered.size() < MOST_UNDELIVERED) {
      undelivered.add(message);
    }
  }

  /** Only progress names its request. Anything else goes with the newest call. */
  private Optional<Reply> likelyCause(JsonNode token) {
    return open.reversed().values().stream()
        .filter(reply -> !reply.is(Methods.LISTEN) && !reply.is(Methods.DISCOVER))
        .filter(reply ->
            token.isMissingNode()
                || token.equals(reply.request().at("/params/_meta/progressToken")))
        .findFirst();
  }

  private static boolean isAlias(String id, Reply reply) {
    return id.startsWith("\"talaria-") && !id.equals(Json.write(reply.request().path("id")));
  }

  private static byte[] withId(JsonNode message, JsonNode id) {
    return Json.bytes(message instanceof ObjectNode object ? object.set("id", id) : message);
  }

  @Override
  public synchronized void ended(String cause) {
    ended = true;
    for (Reply reply : open.values()) {
      JsonNode id = reply.request().path("id");
      reply.add(Json.bytes(Messages.error(id, ErrorCodes.INTERNAL_ERROR, cause)), true);
    }
    open.clear();
    if (standing != null) {
      standing.end();
    }
  }

  void close() {
    ended("The session was closed.");
    Objects.requireNonNull(peer).close();
  }
}

package dev.talaria.session;

import dev.talaria.json.Json;
import dev.talaria.recording.Envelope;
import dev.talaria.transport.Outgoing;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers the requests that a server sends in the era of the handshake, each on its own thread. */
final class ServerRequests {
  private static final String RELATED_TASK = ClientSide.META + "related-task";

  private final ClientSide client;
  private final Stopwatch watch;
  private final Consumer<Outgoing> send;
  private final Map<String, Thread> running = new ConcurrentHashMap<>();

  ServerRequests(ClientSide client, Stopwatch watch, Consumer<Outgoing> send) {
    this.client = client;
    this.watch = watch;
    this.send = send;
  }

  void received(Envelope request, JsonNode message) {
    Thread thread =
        Thread.ofVirtual()
            .name("server-request")
            .unstarted(() -> answer(request, message.path("params")));
    running.put(request.id(), thread);
    thread.start();
  }

  private void answer(Envelope request, JsonNode params) {
    ObjectNode reply = Json.object().put("jsonrpc", "2.0").set("id", Json.literal(request.id()));
    try {
      send.accept(
          Outgoing.of(
              reply.set(
                  "result", related(client.answer(request.method(), params, watch), params))));
    } catch (Refusal refusal) {
      reply.putObject("error").put("code", refusal.code()).put("message", refusal.getMessage());
      send.accept(Outgoing.of(reply));
    } catch (InterruptedException withdrawn) {
      // A request that was withdrawn gets no answer.
    } finally {
      running.remove(request.id(), Thread.currentThread());
    }
  }

  /** The answer to a request that belongs to a task must name that task too. */
  private static JsonNode related(JsonNode result, JsonNode params) {
    JsonNode task = params.path("_meta").path(RELATED_TASK);
    return task.isObject()
        ? Request.withMeta(result, Json.object().set(RELATED_TASK, task))
        : result;
  }

  void withdrawn(String id) {
    Optional.ofNullable(running.get(id)).ifPresent(Thread::interrupt);
  }

  void withdrawAll() {
    running.values().forEach(Thread::interrupt);
  }
}

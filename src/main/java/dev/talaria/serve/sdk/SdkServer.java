package dev.talaria.serve.sdk;

import dev.talaria.json.Json;
import dev.talaria.json.JsonException;
import dev.talaria.json.Limits;
import dev.talaria.protocol.ErrorCodes;
import dev.talaria.protocol.Meta;
import dev.talaria.protocol.Methods;
import dev.talaria.recording.Envelope;
import dev.talaria.transport.Framer;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Serves an offer on stdio. The SDK has a server for each era, and each is built when a client
 * first speaks that era. Its stdio transports cannot share a stream, so the reading is done here.
 */
public final class SdkServer {
  /** How long running calls may go on after stdin ends. Hosts wait about two seconds. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private record Running(Request request, Thread thread) {}

  private final Offer offer;
  private final Output output;
  private final Map<String, Running> running = new ConcurrentHashMap<>();
  private @Nullable HandshakeServer handshake;
  private @Nullable StatelessServer stateless;

  private SdkServer(Offer offer, Output output) {
    this.offer = offer;
    this.output = output;
  }

  /** Serves until the input ends, and returns when the calls in flight are answered. */
  public static void serve(Offer offer, InputStream in, OutputStream out) {
    SdkServer server = new SdkServer(offer, new Output(out));
    try {
      new Framer(server.new Frames(), Limits.CURRENT.messageBytes()).drain(in, () -> {});
    } finally {
      server.finish();
    }
  }

  private void receive(byte[] line) {
    try {
      receive(Json.parse(line));
    } catch (JsonException e) {
      new Request(Json.missing(), output)
          .refuse(ErrorCodes.PARSE_ERROR, "Parse error: " + e.getMessage());
    }
  }

  private void receive(JsonNode message) {
    Request request = new Request(message, output);
    if (message.has("result") || message.has("error")) {
      if (handshake != null) {
        handshake.answered(message);
      }
    } else if (!message.path("method").isString()) {
      request.refuse(ErrorCodes.INVALID_REQUEST, "A request is one JSON object with a method.");
    } else if (!message.has("id")) {
      if (request.method().equals(Methods.CANCELLED)) {
        cancel(request.params().path("requestId"));
      }
    } else if (!request.id().isString() && !request.id().isIntegralNumber()) {
      request.refuse(ErrorCodes.INVALID_REQUEST, "A request's id is a string or an integer.");
    } else {
      dispatch(request);
    }
  }

  private void dispatch(Request request) {
    Consumer<Request> era = eraOf(request);
    Runnable work =
        () -> {
          try {
            era.accept(request);
          } catch (RuntimeException e) {
            request.refuse(ErrorCodes.INTERNAL_ERROR, "Internal error: " + e.getMessage());
          }
        };
    if (!waits(request)) {
      work.run();
      return;
    }
    String key = Json.write(request.id());
    Thread thread =
        Thread.ofVirtual()
            .unstarted(() -> {
              work.run();
              running.remove(key, new Running(request, Thread.currentThread()));
            });
    running.put(key, new Running(request, thread));
    thread.start();
  }

  private Consumer<Request> eraOf(Request request) {
    if (request.method().equals(Methods.INITIALIZE) && handshake == null) {
      handshake = new HandshakeServer(offer, output);
    }
    boolean versioned = !request.meta(Meta.PROTOCOL_VERSION).isMissingNode();
    if (handshake != null && (!versioned || request.method().equals(Methods.INITIALIZE))) {
      return handshake::handle;
    }
    if (stateless == null) {
      stateless = new StatelessServer(offer);
    }
    return stateless::handle;
  }

  private boolean waits(Request request) {
    return request.method().equals(Methods.CALL_TOOL)
        && offer.tool(Json.text(request.params(), "name")).filter(OfferedTool::waits).isPresent();
  }

  private void cancel(JsonNode id) {
    Running call = running.get(Json.write(id));
    if (call != null) {
      call.request().cancel();
      call.thread().interrupt();
    } else if (stateless != null) {
      stateless.stopListening(id);
    }
  }

  private void finish() {
    awaitRunning(GRACE);
    running.values().forEach(call -> call.thread().interrupt());
    awaitRunning(GRACE.dividedBy(2));
    if (stateless != null) {
      stateless.close();
    }
  }

  private void awaitRunning(Duration most) {
    long deadline = System.nanoTime() + most.toNanos();
    try {
      for (Running call : running.values()) {
        call.thread().join(Duration.ofNanos(deadline - System.nanoTime()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private final class Frames implements Framer.Sink {
    @Override
    public void frame(byte[] bytes, Envelope envelope) {
      receive(bytes);
    }

    @Override
    public void tooLarge(byte[] start) {
      new Request(Json.missing(), output)
          .refuse(
              ErrorCodes.INVALID_REQUEST,
              "The request is too large. To raise the limit, set " + Limits.MESSAGE_VARIABLE + ".");
    }
  }
}

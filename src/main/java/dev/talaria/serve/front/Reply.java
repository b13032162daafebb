package dev.talaria.serve.front;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talaria.json.Json;
import dev.talaria.protocol.ErrorCodes;
import dev.talaria.protocol.Messages;
import dev.talaria.protocol.Methods;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The messages on their way to one HTTP request: a lone answer as JSON, else an event stream. */
final class Reply {
  /** Only a write shows that a client has hung up, which is how a stateless one cancels. */
  private static final Duration KEEP_ALIVE = Duration.ofSeconds(2);

  private static final int LONGEST_ERROR = 1 << 16;

  /** A message, or none if the reply ends without one. */
  @SuppressWarnings("ArrayRecordComponent") // A copy of a large message would double its cost.
  private record Item(byte[] message, boolean last) {}

  private final BlockingQueue<Item> items = new LinkedBlockingQueue<>();
  private final JsonNode request;

  /** The request is a missing node for the stream that a GET opens. */
  Reply(JsonNode request) {
    this.request = request;
  }

  JsonNode request() {
    return request;
  }

  boolean is(String method) {
    return Json.text(request, "method").equals(method);
  }

  void add(byte[] message, boolean last) {
    items.add(new Item(message, last));
  }

  void end() {
    add(new byte[0], true);
  }

  /** Blocks until the last message is written. It fails if the client hangs up. */
  void writeTo(Exchange exchange) throws IOException, InterruptedException {
    // A probe's status tells the client which era to speak, so its headers wait for its answer.
    Item item = request.isMissingNode() ? null : is(Methods.DISCOVER) ? items.take() : next();
    if (item != null && item.last && item.message.length > 0) {
      exchange.replyJson(status(item.message), item.message);
      return;
    }
    exchange.addHeader("Content-Type", "text/event-stream");
    exchange.addHeader("Cache-Control", "no-cache");
    OutputStream events = exchange.stream(200);
    write(item, events);
    while (item == null || !item.last) {
      item = next();
      write(item, events);
    }
  }

  private @Nullable Item next() throws InterruptedException {
    return items.poll(KEEP_ALIVE.toMillis(), TimeUnit.MILLISECONDS);
  }

  private static void write(@Nullable Item item, OutputStream events) throws IOException {
    if (item == null || item.message.length == 0) {
      events.write(':');
    } else {
      events.write("event: message\ndata: ".getBytes(UTF_8));
      events.write(Messages.oneLine(item.message));
    }
    events.write("\n\n".getBytes(UTF_8));
    events.flush();
  }

  private int status(byte[] answer) {
    if (!Messages.isStateless(request) || answer.length > LONGEST_ERROR) {
      return 200;
    }
    JsonNode error = Json.parseOrMissing(answer).path("error");
    int code = error.path("code").asInt(0);
    if (ErrorCodes.STATELESS.contains(code) || (error.isObject() && is(Methods.DISCOVER))) {
      return 400;
    }
    return code == ErrorCodes.METHOD_NOT_FOUND ? 404 : 200;
  }
}

package dev.talaria.serve.front;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.json.Json;
import dev.talaria.protocol.Messages;
import dev.talaria.testing.Await;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

@Timeout(60)
class HttpFrontTest {
  private final BlockingQueue<JsonNode> received = new LinkedBlockingQueue<>();
  private final CompletableFuture<Peer.Client> clients = new CompletableFuture<>();
  private final AtomicInteger closed = new AtomicInteger();
  private final HttpClient http =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
  private Listener listener;

  @BeforeEach
  void listen() throws IOException {
    listener = new Listener(0, new HttpFront(this::open));
  }

  @AfterEach
  void close() {
    listener.close();
    http.shutdownNow();
  }

  private Peer open(Peer.Client client) {
    clients.complete(client);
    return new Peer() {
      @Override
      public void receive(byte[] message) {
        received.add(Json.parseOrMissing(message));
      }

      @Override
      public void close() {
        closed.incrementAndGet();
      }
    };
  }

  @Test
  void keepsApartStatelessClientsThatUseTheSameId() throws Exception {
    var first = http.sendAsync(post(stateless("a")).build(), HttpResponse.BodyHandlers.ofString());
    JsonNode firstId = received.take().path("id");
    var second = http.sendAsync(post(stateless("b")).build(), HttpResponse.BodyHandlers.ofString());
    JsonNode secondId = received.take().path("id");
    clients.get().send(Messages.reply(secondId).put("result", "for b"));
    clients.get().send(Messages.reply(firstId).put("result", "for a"));
    assertThat(first.get().body()).contains("\"id\":1,\"result\":\"for a\"");
    assertThat(second.get().body()).contains("\"id\":1,\"result\":\"for b\"");
  }

  @Test
  void turnsAHangUpIntoACancellation() throws Exception {
    var stream =
        http.sendAsync(post(stateless("a")).build(), HttpResponse.BodyHandlers.ofInputStream());
    received.take();
    JsonNode log = Messages.notification("notifications/message", Json.object());
    clients.get().send(log);
    stream.get().body().close();
    Await.until(() -> {
      clients.join().send(log);
      return !received.isEmpty();
    });
    assertThat(Json.write(received.take())).contains("notifications/cancelled", "\"requestId\":1");
  }

  @Test
  void endsASessionAndRefusesWhatIsNoMessage() throws Exception {
    String opening = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\"}";
    var opened = http.sendAsync(post(opening).build(), HttpResponse.BodyHandlers.ofString());
    clients.get().send(Messages.reply(received.take().path("id")).put("result", "hello"));
    String session = opened.get().headers().firstValue("Mcp-Session-Id").orElseThrow();
    assertThat(status(post("{oops").header("Mcp-Session-Id", session))).isEqualTo(400);
    assertThat(status(post("").header("Mcp-Session-Id", session).DELETE())).isEqualTo(200);
    Await.until(() -> closed.get() == 1);
    assertThat(status(post(opening).header("Mcp-Session-Id", session))).isEqualTo(404);
  }

  private int status(HttpRequest.Builder request) throws Exception {
    return http.send(request.build(), HttpResponse.BodyHandlers.discarding()).statusCode();
  }

  private HttpRequest.Builder post(String body) {
    return HttpRequest.newBuilder(listener.url()).POST(HttpRequest.BodyPublishers.ofString(body));
  }

  private static String stateless(String method) {
    return """
    {"jsonrpc":"2.0","id":1,"method":"%s",
     "params":{"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28"}}}\
    """
        .formatted(method);
  }
}

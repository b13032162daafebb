package dev.talaria.testing;

import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An HTTP server, in either era, whose every tool call puts the same questions to the client. The
 * call's structured result lists what the client replied, under {@code replies}.
 */
public final class AskingServer implements AutoCloseable {
  private final HttpFixture http;
  private final BlockingQueue<JsonNode> replies = new LinkedBlockingQueue<>();
  private volatile List<JsonNode> questions = List.of();

  public AskingServer(boolean stateless) throws IOException {
    http = HttpFixture.start(stateless ? HttpFixture.Mode.STATELESS : HttpFixture.Mode.JSON);
    http.on("tools/call", stateless ? this::askInRounds : this::askOnTheStream);
    http.intercept(call -> {
      if (call.is("POST") && call.rpc().isEmpty()) {
        replies.add(call.message());
      }
    });
  }

  public String url() {
    return http.url().toString();
  }

  public HttpFixture http() {
    return http;
  }

  /** Sets the questions, by their params. One with {@code messages} is for sampling. */
  public AskingServer asks(String... params) {
    questions =
        Stream.of(params)
            .map(Json::literal)
            .<JsonNode>map(each ->
                Json.object()
                    .put("method", each.has("messages") ? Methods.SAMPLE : Methods.ELICIT)
                    .set("params", each))
            .toList();
    return this;
  }

  private void askInRounds(HttpCall call) throws IOException {
    JsonNode params = call.message().path("params");
    ArrayNode given =
        (ArrayNode)
            Json.tryParse(Json.text(params, "requestState"))
                .filter(JsonNode::isArray)
                .orElse(Json.array());
    params.path("inputResponses").forEach(result -> given.addObject().set("result", result));
    if (given.size() == questions.size()) {
      call.json(200, outcome(call, given));
      return;
    }
    ObjectNode result =
        Json.object().put("resultType", "input_required").put("requestState", Json.write(given));
    result.putObject("inputRequests").set("next", questions.get(given.size()));
    call.json(200, call.result(Json.write(result)));
  }

  private void askOnTheStream(HttpCall call) throws IOException {
    call.startStream();
    ArrayNode given = Json.array();
    for (JsonNode question : questions) {
      call.event(
          Json.write(
              ((ObjectNode) question.deepCopy())
                  .put("jsonrpc", "2.0")
                  .put("id", UUID.randomUUID().toString())));
      try {
        given.add(replies.poll(60, TimeUnit.SECONDS));
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
    }
    call.event(outcome(call, given)).end();
  }

  private static String outcome(HttpCall call, JsonNode given) {
    ObjectNode result = Json.object().set("content", Json.array());
    result.putObject("structuredContent").set("replies", given);
    return call.result(Json.write(result));
  }

  @Override
  public void close() {
    http.close();
  }
}

package dev.talaria.serve.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.json.Json;
import dev.talaria.serve.SdkClient;
import dev.talaria.serve.SdkClient.Era;
import dev.talaria.store.Program;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class DemoTest {
  private static final String OPENING =
      """
      {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
      "capabilities":{},"clientInfo":{"name":"test","version":"1"}}}\
      """;

  @ParameterizedTest
  @EnumSource
  void servesTheSdksClient(Era era) {
    try (SdkClient client = SdkClient.stdio(era, Program.command("demo"), Map.of())) {
      assertThat(client.tools()).startsWith("put_note", "get_note", "delete_note");
      client.call("put_note", Map.of("name", "a-1", "text", "héllo\n"));
      assertThat(client.text("get_note", Map.of("name", "a-1"))).isEqualTo("héllo\n");
      assertThat(client.read("demo://notes/a-1").at("/contents/0/text").stringValue())
          .isEqualTo("héllo\n");
      client.call("delete_note", Map.of("name", "a-1"));
      assertThat(client.text("get_note", Map.of("name", "a-1"))).contains("no note named 'a-1'");
      assertThat(client.text("greet_me", Map.of())).isEqualTo("Hello, Ada.");
      assertThat(client.text("count_slowly", Map.of("seconds", 0.5))).isEqualTo("Counted to 2.");
      assertThat(client.progress).contains("Counted 1 of 2");
    }
  }

  @ParameterizedTest
  @EnumSource
  void explainsBadArguments(Era era) throws IOException {
    List<JsonNode> out =
        run(
            era,
            call(era, 1, "get_note", "{\"name\":\"Not Valid!\"}"),
            call(era, 2, "get_note", "{}"),
            call(era, 3, "plan_trip", "{\"stops\":[]}"),
            call(era, 4, "summarize_note", "{\"name\":\"welcome\"}"));
    assertThat(failure(out, 1)).contains("lowercase letters, digits and hyphens");
    assertThat(failure(out, 2)).contains("'name' is missing");
    assertThat(failure(out, 3)).contains("/stops", "traveller");
    assertThat(failure(out, 4)).contains("sampling capability");
  }

  @ParameterizedTest
  @EnumSource
  void keepsEveryDigit(Era era) throws IOException {
    String trip =
        "{\"traveller\":{\"name\":\"Ada\",\"loyalty_number\":90071992547409930001},"
            + "\"stops\":[{\"city\":\"Rome\"}],\"budget\":1.10}";
    JsonNode answer = answer(run(era, call(era, 1, "plan_trip", trip)), 1).orElseThrow();
    assertThat(Json.write(answer.at("/result/structuredContent/received"))).isEqualTo(trip);
  }

  @ParameterizedTest
  @EnumSource
  void answersWhatIsInFlightButNotWhatWasCancelled(Era era) throws IOException {
    List<JsonNode> out =
        run(
            era,
            call(era, 1, "count_slowly", "{\"seconds\":600}"),
            call(era, 2, "count_slowly", "{\"seconds\":600}"),
            "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":1}}");
    assertThat(answer(out, 1)).isEmpty();
    assertThat(failure(out, 2)).contains("stopped before it finished");
  }

  @ParameterizedTest
  @EnumSource
  void tellsSubscribersOfChanges(Era era) throws IOException {
    String subscribe =
        era == Era.HANDSHAKE
            ? request(era, 1, "resources/subscribe", "{\"uri\":\"demo://notes/a\"}")
            : request(
                era,
                1,
                "subscriptions/listen",
                "{\"notifications\":{\"resourcesListChanged\":true,"
                    + "\"resourceSubscriptions\":[\"demo://notes/a\"]}}");
    assertThat(run(era, subscribe, call(era, 2, "put_note", "{\"name\":\"a\",\"text\":\"b\"}")))
        .extracting(message -> Json.text(message, "method"))
        .contains("notifications/resources/updated", "notifications/resources/list_changed");
  }

  @ParameterizedTest
  @EnumSource
  void completesAndFillsThePrompt(Era era) throws IOException {
    List<JsonNode> out =
        run(
            era,
            "not json",
            request(
                era,
                1,
                "completion/complete",
                "{\"ref\":{\"type\":\"ref/prompt\",\"name\":\"rewrite_note\"},"
                    + "\"argument\":{\"name\":\"tone\",\"value\":\"pl\"}}"),
            request(
                era,
                2,
                "prompts/get",
                "{\"name\":\"rewrite_note\",\"arguments\":{\"name\":\"welcome\"}}"));
    assertThat(out).anyMatch(message -> message.at("/error/code").asInt(0) == -32700);
    assertThat(answer(out, 1).orElseThrow().at("/result/completion/values"))
        .isEqualTo(Json.array(List.of("plain", "playful")));
    assertThat(Json.write(answer(out, 2).orElseThrow())).contains("Welcome to Talaria");
  }

  private static String call(Era era, int id, String tool, String arguments) {
    return request(
        era, id, "tools/call", "{\"name\":\"" + tool + "\",\"arguments\":" + arguments + "}");
  }

  private static String request(Era era, int id, String method, String params) {
    ObjectNode full = (ObjectNode) Json.literal(params);
    if (era == Era.STATELESS) {
      full.putObject("_meta")
          .put("io.modelcontextprotocol/protocolVersion", "2026-07-28")
          .putObject("io.modelcontextprotocol/clientCapabilities");
    }
    return Json.write(
        Json.object()
            .put("jsonrpc", "2.0")
            .put("id", id)
            .put("method", method)
            .set("params", full));
  }

  private static List<JsonNode> run(Era era, String... lines) throws IOException {
    String input = (era == Era.HANDSHAKE ? OPENING + "\n" : "") + String.join("\n", lines);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Demo.run(new ByteArrayInputStream(input.getBytes(UTF_8)), out);
    return out.toString(UTF_8).lines().map(Json::literal).toList();
  }

  private static Optional<JsonNode> answer(List<JsonNode> messages, int id) {
    return messages.stream().filter(message -> message.path("id").asInt(-1) == id).findFirst();
  }

  private static String failure(List<JsonNode> messages, int id) {
    JsonNode result = answer(messages, id).orElseThrow().path("result");
    assertThat(Json.isTrue(result.path("isError"))).isTrue();
    return result.at("/content/0/text").stringValue();
  }
}

package dev.talaria.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.input.Requests;
import dev.talaria.json.Json;
import dev.talaria.testing.AskingServer;
import dev.talaria.testing.Cli;
import dev.talaria.testing.HttpCall;
import dev.talaria.testing.ModelFixture;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sampling and elicitation on the command line, against real servers and a model's endpoint. */
class AnsweringTest {
  private static final String KEY = "plain-words-as-a-key";

  @TempDir Path home;
  private Cli cli;
  private AskingServer server;
  private ModelFixture model;

  @BeforeEach
  void start() throws IOException {
    cli = new Cli(home).with("MODEL_KEY", KEY);
    server = new AskingServer(false);
    model = new ModelFixture();
  }

  @AfterEach
  void stop() {
    server.close();
    model.close();
  }

  private String answers(String yaml) throws IOException {
    return Files.writeString(home.resolve("answers.yaml"), "version: 1\n" + yaml).toString();
  }

  /** Calls the server under the given settings of its entry. */
  private Cli.Run call(String settings, String... options) throws IOException {
    Path config =
        Files.writeString(
            home.resolve("config.yaml"),
            "mcp_servers:\n  asker: {url: \"%s\", %s}\n".formatted(server.url(), settings));
    return cli.run(
        Stream.concat(
                Stream.of("call", "asker", "echo", "--json", "--config", config.toString()),
                Stream.of(options))
            .toArray(String[]::new));
  }

  private Cli.Run callWithModel(String settings) throws IOException {
    return call(
        settings,
        "--sampling-url",
        model.url(),
        "--sampling-model",
        "small",
        "--sampling-key-env",
        "MODEL_KEY",
        "--record",
        home.resolve("run.jsonl").toString());
  }

  private static String reply(Cli.Run run, String pointer) {
    return Json.text(run.json().at("/structuredContent/replies/" + pointer));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2025-11-25", "2026-07-28"})
  void answersTheDemoFromAFileAndSendsDefaults(String revision) throws IOException {
    String file = answers("elicitation:\n  - content: {name: Ada}\nsampling:\n  - text: yes\n");
    assertThat(cli.run("call", "demo", "greet_me", "--protocol", revision, "--answers", file).out())
        .isEqualTo("Hello, Ada!\n");
    assertThat(
            cli.run(
                    "call",
                    "demo",
                    "summarize_note",
                    "name=welcome",
                    "--protocol",
                    revision,
                    "--answers",
                    file)
                .out())
        .isEqualTo("yes\n");
  }

  @Test
  void declinesWithNobodyToAsk() throws IOException {
    server.asks(Requests.FORM, Requests.PAGE, Requests.PLAIN);
    Cli.Run run = call("");
    assertThat(reply(run, "0/result/action")).isEqualTo("decline");
    assertThat(reply(run, "1/result/action")).isEqualTo("decline");
    assertThat(reply(run, "2/error/code")).isEqualTo("-1");
    assertThat(run.err())
        .contains(
            "\"Who are you?\"",
            "--answers FILE",
            "https://pay.example/checkout?order=7",
            "--sampling-url");
  }

  @Test
  void aRefusalEndsAStatelessCallAsAFailure() throws IOException {
    try (AskingServer stateless = new AskingServer(true).asks(Requests.PLAIN)) {
      Cli.Run run = cli.run("call", stateless.url(), "echo");
      assertThat(run.exit()).isEqualTo(1);
      assertThat(run.err()).contains("The call did not complete");
      assertThat(stateless.http().calls("tools/call")).hasSize(1);
    }
  }

  @Test
  void givesEachAnswerOnceAndWhereItFits() throws IOException {
    server.asks(Requests.PAGE, Requests.FORM, Requests.FORM, Requests.FORM, Requests.FORM);
    Cli.Run run =
        call(
            "",
            "--answers",
            answers(
                """
                elicitation:
                  - {when: nowhere, action: cancel}
                  - content: {name: Ada, age: 9007199254740993}
                  - content: {name: Bob, age: -1}
                  - {content: {name: 5}, force: true}
                  - {when: Pay, action: accept}
                """));
    assertThat(reply(run, "0/result")).isEqualTo("{\"action\":\"accept\"}");
    assertThat(reply(run, "1/result/content/age")).isEqualTo("9007199254740993");
    assertThat(reply(run, "2/result/action")).isEqualTo("cancel");
    assertThat(run.err()).contains("answers.yaml:5: age:");
    assertThat(reply(run, "3/result/content")).isEqualTo("{\"name\":5,\"age\":30}");
    assertThat(reply(run, "4/result/action")).isEqualTo("decline");
    assertThat(run.err()).contains("No answer in the file fits").doesNotContain("--answers FILE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sampling: []|1: the file has no version",
        "version: 2|1: version 2 is for a newer Talaria",
        "version: 1;samplng: []|2: unknown key 'samplng'",
        "version: 1;sampling: {text: a}|2: sampling must be a list",
        "version: 1;sampling:;- text: a;- model: b|4: a sampling answer needs text",
        "version: 1;sampling:;- use: [{with: {}}]|3: the use of a tool needs its name",
        "version: 1;sampling:;- text: a;  text: b|4: the key 'text' appears twice",
        "version: 1;elicitation:;- content: Ada|3: content must be a mapping",
        "version: 1;elicitation:;- when: a|3: an elicitation's answer needs content",
        "version: 1;elicitation:;- action: agree|3: action must be",
        "version: 1;elicitation:;- action: decline;  content: {a: 1}|4: content is sent only",
        "version: 1;elicitation:;- {action: cancel, repeat: 3}|3: repeat must be true or false"
      })
  void namesTheLineOfAMistakeBeforeConnecting(String lines, String expected) throws IOException {
    Path file = Files.writeString(home.resolve("bad.yaml"), lines.replace(';', '\n'));
    Cli.Run run = call("", "--answers", file.toString());
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("bad.yaml:" + expected);
    assertThat(server.http().calls()).isEmpty();
  }

  @Test
  void holdsAFileToTheRateAndTheTokenCap() throws IOException {
    server.asks(Requests.PLAIN, Requests.PLAIN, Requests.PLAIN);
    Cli.Run run =
        call(
            "sampling: {max_rpm: 2, max_tokens_cap: 2, model: fixed}",
            "--answers",
            answers("sampling:\n  - {text: Cold and clear., model: other, repeat: true}"));
    assertThat(reply(run, "1/result/content/text")).isEqualTo("Cold and");
    assertThat(reply(run, "1/result/stopReason")).isEqualTo("maxTokens");
    assertThat(reply(run, "1/result/model")).isEqualTo("fixed");
    assertThat(reply(run, "2/error/message")).contains("sampling.max_rpm");
    assertThat(run.err()).contains("sampling.max_rpm");
  }

  @Test
  void holdsAFileToTheAllowedModels() throws IOException {
    String hint = "\"modelPreferences\": {\"hints\": [{\"name\": \"%s\"}]}";
    server.asks(
        Requests.sampling(hint.formatted("huge")),
        Requests.sampling(hint.formatted("medium")),
        Requests.PLAIN);
    Cli.Run run =
        call(
            "sampling: {allowed_models: [small, medium-2]}",
            "--answers",
            answers("sampling:\n  - text: a\n  - {text: b, model: huge}"));
    assertThat(reply(run, "0/error/message")).contains("huge", "sampling.allowed_models");
    assertThat(reply(run, "1/result/model")).isEqualTo("medium-2");
    assertThat(reply(run, "2/error/message")).contains("sampling.allowed_models");
  }

  @Test
  void holdsAFileToTheToolRounds() throws IOException {
    String request = Requests.sampling(Requests.TOOLS);
    server.asks(request, request, request, request);
    String file =
        answers("sampling:\n  - {use: [{tool: weather, with: {city: Oslo}}], repeat: true}");
    Cli.Run run = call("sampling: {max_tool_rounds: 2}", "--answers", file);
    assertThat(reply(run, "1/result/content/input/city")).isEqualTo("Oslo");
    assertThat(reply(run, "1/result/stopReason")).isEqualTo("toolUse");
    assertThat(reply(run, "2/error/message")).contains("2 tool rounds");
    assertThat(reply(run, "3/result/stopReason")).as("a new loop").isEqualTo("toolUse");
    assertThat(reply(call("sampling: {max_tool_rounds: 0}", "--answers", file), "0/error/message"))
        .contains("not allowed");
  }

  @Test
  void turnsDownWhatTheSpecificationForbids() throws IOException {
    String use =
        "{\"role\": \"assistant\", \"content\": {\"type\": \"tool_use\", \"id\": \"a\", \"name\": \"weather\", \"input\": {}}}";
    String mixed =
        "{\"role\": \"user\", \"content\": [{\"type\": \"tool_result\", \"toolUseId\": \"a\", \"content\": []}, {\"type\": \"text\", \"text\": \"\"}]}";
    server.asks(
        "{\"messages\": [" + use + "]}",
        "{\"messages\": [" + use + "," + mixed + "]}",
        "{\"messages\": 1}",
        Requests.page("file:///notes.txt"),
        "{\"mode\": \"voice\"}",
        "{\"message\": \"No schema\"}");
    assertThat(call("").json().at("/structuredContent/replies"))
        .hasSize(6)
        .allSatisfy(reply -> assertThat(reply.at("/error/code").intValue()).isEqualTo(-32602));
  }

  @Test
  void namesTheTaskThatAnAnswerBelongsTo() throws IOException {
    server.asks(
        Requests.FORM.replaceFirst(
            "\\{",
            "{\"_meta\": {\"io.modelcontextprotocol/related-task\": {\"taskId\": \"t1\"}},"));
    assertThat(reply(call(""), "0/result/_meta/io.modelcontextprotocol~1related-task/taskId"))
        .isEqualTo("t1");
  }

  @Test
  void printsThePagesThatAnErrorRequires() throws IOException {
    server
        .http()
        .on(
            "tools/call",
            call ->
                call.json(
                    200,
                    """
                    {"jsonrpc": "2.0", "id": %s, "error": {"code": -32042, "message": "Pay first", "data": {"elicitations": [%s]}}}\
                    """
                        .formatted(
                            call.message().path("id").intValue(),
                            Requests.page("http://xn--pay-qla.example/"))));
    Cli.Run run = call("");
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err()).contains("Punycode", "not encrypted", "repeat the command");
    assertThat(server.http().calls("tools/call")).hasSize(1);
  }

  @Test
  void passesAWholeConversationToTheEndpoint() throws IOException {
    server.asks(
        """
        {"systemPrompt": "Be brief.", "maxTokens": 9000, "temperature": 0.20, "stopSequences": ["END"],
         "toolChoice": {"mode": "required"}, %s, "messages": [
          {"role": "user", "content": [{"type": "text", "text": "Here?"}, {"type": "image", "mimeType": "image/png", "data": "AA=="}]},
          {"role": "assistant", "content": {"type": "tool_use", "id": "c1", "name": "weather", "input": {"city": "Oslo"}}},
          {"role": "user", "content": {"type": "tool_result", "toolUseId": "c1", "isError": true, "content": [{"type": "text", "text": "Down"}]}}]}
        """
            .formatted(Requests.TOOLS));
    model.says(
        """
        {"content": "Again.", "tool_calls": [{"id": "c2", "function": {"name": "weather", "arguments": "{\\"city\\": \\"Bergen\\"}"}}]}\
        """,
        "tool_calls");
    Cli.Run run = callWithModel("sampling: {max_tokens_cap: 50, allowed_models: [small]}");

    HttpCall asked = model.requests().getFirst();
    assertThat(asked.header("Authorization")).isEqualTo("Bearer " + KEY);
    assertThat(asked.message())
        .isEqualTo(
            Json.literal(
                """
                {"model": "small", "max_tokens": 50, "temperature": 0.20, "stop": ["END"], "tool_choice": "required",
                 "tools": [{"type": "function", "function": {"name": "weather", "description": "Tells the weather.",
                   "parameters": {"type": "object", "required": ["city"], "properties": {"city": {"type": "string"}}}}}],
                 "messages": [
                  {"role": "system", "content": "Be brief."},
                  {"role": "user", "content": [{"type": "text", "text": "Here?"}, {"type": "image_url", "image_url": {"url": "data:image/png;base64,AA=="}}]},
                  {"role": "assistant", "content": null, "tool_calls": [{"id": "c1", "type": "function", "function": {"name": "weather", "arguments": "{\\"city\\":\\"Oslo\\"}"}}]},
                  {"role": "tool", "tool_call_id": "c1", "content": "Error: Down"}]}\
                """));
    assertThat(Json.literal(reply(run, "0/result")))
        .isEqualTo(
            Json.literal(
                """
                {"role": "assistant", "model": "small-0613", "stopReason": "toolUse", "content": [{"type": "text", "text": "Again."},
                  {"type": "tool_use", "id": "c2", "name": "weather", "input": {"city": "Bergen"}}]}\
                """));
    assertThat(home.resolve("run.jsonl"))
        .content()
        .contains("Bergen")
        .doesNotContain(KEY, model.url());
  }

  @Test
  void usesTheNewerNameOfTheTokenLimitWhereItIsDemanded() throws IOException {
    server.asks(Requests.PLAIN);
    model.does(call -> {
      boolean old = call.message().has("max_tokens");
      call.json(
          old ? 400 : 200,
          old
              ? "{\"error\": {\"message\": \"Use max_completion_tokens\"}}"
              : ModelFixture.completion("{\"content\": \"Col\"}", "length"));
    });
    assertThat(reply(callWithModel("sampling: {model: fixed}"), "0/result/stopReason"))
        .isEqualTo("maxTokens");
    assertThat(model.requests().getLast().body())
        .contains("\"max_completion_tokens\":100", "\"model\":\"fixed\"");
  }

  @Test
  void tellsTheUserAndNotTheServerWhyTheEndpointFailed() throws IOException {
    server.asks(Requests.PLAIN);
    model.does(call -> call.json(401, "{\"error\": {\"message\": \"Unknown key " + KEY + "\"}}"));
    Cli.Run run = callWithModel("");
    assertThat(run.err()).contains("HTTP 401", "Check the key").doesNotContain(KEY);
    assertThat(reply(run, "0/error")).contains("-32603").doesNotContain("401");
  }

  @Test
  void neverAsksAModelThatIsNotAllowed() throws IOException {
    server.asks(Requests.PLAIN);
    assertThat(reply(callWithModel("sampling: {allowed_models: [tiny]}"), "0/error/message"))
        .contains("sampling.allowed_models");
    assertThat(model.requests()).isEmpty();
  }

  @Test
  void givesUpOnASilentEndpoint() throws IOException {
    server.asks(Requests.PLAIN);
    model.does(_ -> new CompletableFuture<>().completeOnTimeout(null, 60, TimeUnit.SECONDS).join());
    assertThat(reply(callWithModel("sampling: {timeout: 1}"), "0/error/message"))
        .contains("sampling.timeout");
  }

  @Test
  void refusesEndpointOptionsThatCannotWork() throws IOException {
    assertThat(call("", "--sampling-url", model.url(), "--sampling-key-env", "UNSET").err())
        .contains("UNSET is not set");
    assertThat(call("", "--sampling-url", model.url(), "--sampling-key-env", KEY).err())
        .contains("and not the key")
        .doesNotContain(KEY);
    assertThat(call("", "--sampling-url", "saved").err()).contains("No endpoint is saved");
    assertThat(call("", "--sampling-model", "small").exit()).isEqualTo(2);
    assertThat(server.http().calls()).isEmpty();
  }

  @Test
  void asksThePersonAtATerminal() {
    server.asks(Requests.FORM, Requests.sampling(Requests.TOOLS), Requests.PAGE, Requests.FORM);
    String typed =
        """
        y

        Ada
        old

        y
        /nothing
        /weather {"city": "Oslo"}
        n
        """;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            cli.environment(),
            new ByteArrayInputStream(typed.getBytes(UTF_8)),
            out,
            err,
            () -> true);
    int exit =
        CommandLineApp.run(
            terminal,
            (_, _) -> {
              throw new AssertionError("opened the window");
            },
            "call",
            server.url(),
            "echo",
            "--json");

    Cli.Run run = new Cli.Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    assertThat(Json.literal(reply(run, "0/result/content")))
        .isEqualTo(Json.literal("{\"name\": \"Ada\", \"age\": 30}"));
    assertThat(reply(run, "1/result/content/name")).isEqualTo("weather");
    assertThat(reply(run, "2/result/action")).isEqualTo("decline");
    assertThat(reply(run, "3/result/action")).as("at the end of the input").isEqualTo("cancel");
    assertThat(run.err())
        .contains("system: Be brief.", "name: Required", "no tool named \"nothing\"");
  }
}

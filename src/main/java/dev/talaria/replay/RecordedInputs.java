package dev.talaria.replay;

import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import dev.talaria.recording.Direction;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Recording;
import dev.talaria.recording.Role;
import dev.talaria.session.InputHandler;
import dev.talaria.session.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The answers that a recording's client gave to sampling and elicitation, in either era. */
final class RecordedInputs {

  /**
   * A question with its answer.
   *
   * @param seq the row on which the server asked
   * @param reply a message with {@code result} or {@code error}
   */
  private record Given(int seq, String method, String key, JsonNode reply) {}

  private final List<Given> unused = new ArrayList<>();

  RecordedInputs(Script script) {
    Recording recording = script.recording();
    recording
        .entries()
        .filter(entry ->
            entry.role() == Role.REQUEST
                && entry.direction() == Direction.IN
                && entry.paired()
                && !entry.method().equals(Methods.PING))
        .forEach(entry ->
            add(
                entry.seq(),
                recording.read(entry.seq()).json(),
                recording.read(entry.partner()).json()));
    script.requests().stream()
        .filter(request -> Portable.listKey(request.method()).isEmpty())
        .forEach(request -> addRounds(recording, request.parts()));
  }

  private void addRounds(Recording recording, List<Entry> parts) {
    for (int i = 1; i < parts.size(); i++) {
      Entry asking = parts.get(i - 1);
      JsonNode replies =
          recording.read(parts.get(i).seq()).json().path("params").path("inputResponses");
      if (asking.paired() && replies.isObject()) {
        JsonNode questions =
            recording.read(asking.partner()).json().path("result").path("inputRequests");
        questions
            .propertyStream()
            .filter(question -> replies.has(question.getKey()))
            .forEach(question ->
                add(
                    asking.partner(),
                    question.getValue(),
                    Json.object().set("result", replies.get(question.getKey()))));
      }
    }
  }

  private void add(int seq, JsonNode question, JsonNode reply) {
    String method = Json.text(question, "method");
    unused.add(
        new Given(
            seq, method, Portable.key(method, Portable.params(question.path("params"))), reply));
  }

  /**
   * Answers a question that comes during a request as the same question was answered then, or else
   * the next of its kind. An answer never goes to another request, and one that is lacking is
   * declined.
   */
  JsonNode answer(@Nullable RecordedRequest during, String method, JsonNode params)
      throws Refusal, InterruptedException {
    JsonNode reply = take(during, method, Portable.key(method, Portable.params(params)));
    if (reply.hasNonNull("error")) {
      JsonNode error = reply.path("error");
      throw new Refusal(error.path("code").asInt(Refusal.BY_USER), Json.text(error, "message"));
    }
    return reply.has("result") ? reply.path("result") : InputHandler.DECLINE.answer(method, params);
  }

  private synchronized JsonNode take(@Nullable RecordedRequest during, String method, String key) {
    List<Given> within =
        unused.stream()
            .filter(given ->
                given.method().equals(method) && during != null && during.spans(given.seq()))
            .toList();
    Optional<Given> chosen =
        within.stream()
            .filter(given -> given.key().equals(key))
            .findFirst()
            .or(() -> within.stream().findFirst());
    chosen.ifPresent(unused::remove);
    return chosen.map(Given::reply).orElse(Json.missing());
  }
}

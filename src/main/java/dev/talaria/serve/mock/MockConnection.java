package dev.talaria.serve.mock;

import dev.talaria.json.Json;
import dev.talaria.protocol.ErrorCodes;
import dev.talaria.protocol.Messages;
import dev.talaria.protocol.Meta;
import dev.talaria.protocol.Methods;
import dev.talaria.protocol.Revision;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Recording;
import dev.talaria.recording.Role;
import dev.talaria.serve.front.Peer;
import dev.talaria.text.Units;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers one client from a recording. It needs no thread: a question leaves a bookmark. */
final class MockConnection implements Peer {
  private static final Pattern BOOKMARK = Pattern.compile("mock:(\\d{1,9}):(\\d{1,9})");
  private static final int LONGEST_QUOTE = 400;

  /** A request that waits for the client's answers before it goes on. */
  private record Paused(JsonNode request, Take take, int next) {}

  private final Recording recording;
  private final Takes takes;
  private final Identity identity;
  private final Audience audience;
  private final Map<String, Paused> byQuestionId = new HashMap<>();
  private int questions;

  MockConnection(Recording recording, Takes takes, Identity identity, Peer.Client client) {
    this.recording = recording;
    this.takes = takes;
    this.identity = identity;
    audience = new Audience(identity, client);
  }

  @Override
  public synchronized void receive(byte[] bytes) {
    JsonNode message = Json.parseOrMissing(bytes);
    if (message.isMissingNode()) {
      refuse(message, ErrorCodes.PARSE_ERROR, "The message is not JSON.");
    } else if (message.isArray() && !message.isEmpty()) {
      audience.inBatch(() -> message.forEach(this::take));
    } else {
      take(message);
    }
  }

  private void take(JsonNode message) {
    String method = Json.text(message, "method");
    if (message.has("result") || message.has("error")) {
      Paused paused = byQuestionId.remove(Json.text(message, "id"));
      if (paused != null && !byQuestionId.containsValue(paused)) {
        play(paused.request(), paused.take(), paused.next());
      }
    } else if (method.isEmpty()) {
      refuse(message, ErrorCodes.INVALID_REQUEST, "The message has no method.");
    } else if (message.has("id")) {
      answer(message, method);
    } else if (method.equals(Methods.CANCELLED)) {
      JsonNode id = message.path("params").path("requestId");
      audience.stopListening(id);
      byQuestionId.values().removeIf(paused -> paused.request().path("id").equals(id));
    }
  }

  private void answer(JsonNode request, String method) {
    JsonNode params = request.path("params");
    String revision = Json.text(Meta.get(params, Meta.PROTOCOL_VERSION));
    if (Messages.isStateless(request) && !revision.equals(Revision.NEWEST.label())) {
      refuseRevision(request, revision);
      return;
    }
    switch (method) {
      case Methods.INITIALIZE -> {
        audience.declared(params.path("capabilities"));
        audience.answer(request, identity.initialize(Json.text(params, "protocolVersion")));
      }
      case Methods.DISCOVER -> audience.answer(request, identity.discover());
      case Methods.LISTEN -> audience.listen(request);
      case Methods.SET_LOG_LEVEL -> {
        audience.setLogLevel(Json.text(params, "level"));
        audience.answer(request, Json.object());
      }
      default -> lookUp(request, method);
    }
  }

  private void lookUp(JsonNode request, String method) {
    Matcher bookmark = BOOKMARK.matcher(Json.text(request.path("params"), "requestState"));
    boolean resumes = bookmark.matches();
    Optional<Take> take =
        resumes ? takes.at(Integer.parseInt(bookmark.group(1))) : takes.next(request);
    int from = resumes ? Integer.parseInt(bookmark.group(2)) : 0;
    if (take.isPresent() && from < take.get().rows().size()) {
      play(request, take.get(), from);
    } else if (Set.of(Methods.PING, Methods.SUBSCRIBE, Methods.UNSUBSCRIBE).contains(method)) {
      audience.answer(request, Json.object());
    } else {
      String nearest =
          takes
              .nearest(request)
              .map(key -> "The nearest recorded request is " + Units.shorten(key, LONGEST_QUOTE))
              .orElse("It holds only the opening of a connection.");
      refuse(
          request,
          takes.knows(method) ? ErrorCodes.INVALID_PARAMS : ErrorCodes.METHOD_NOT_FOUND,
          "The recording has no answer to %s. %s"
              .formatted(Units.shorten(Takes.key(request), LONGEST_QUOTE), nearest));
    }
  }

  private void play(JsonNode request, Take take, int from) {
    for (int at = from; at < take.rows().size(); at++) {
      Entry row = recording.entry(take.rows().get(at));
      JsonNode message = recording.read(row.seq()).json();
      if (row.role() == Role.NOTIFICATION) {
        audience.tell(request, message);
      } else if (take.endsAt(row)) {
        finish(request, take.polled() ? ofTask(take.request().answer()) : message);
      } else if (ask(new Paused(request, take, at + 1), questionsIn(message))) {
        return;
      }
    }
  }

  private static JsonNode ofTask(JsonNode outcome) {
    return outcome.has("error") ? outcome : Json.object().set("result", outcome);
  }

  private void finish(JsonNode request, JsonNode recorded) {
    if (recorded.hasNonNull("error")) {
      audience.send(Messages.error(request.path("id"), recorded.get("error")));
    } else if (recorded.has("result")) {
      audience.answer(request, recorded.get("result"));
    } else {
      refuse(request, ErrorCodes.INTERNAL_ERROR, "The recorded answer is damaged or past a limit.");
    }
  }

  private static ObjectNode questionsIn(JsonNode message) {
    if (message instanceof ObjectNode own && own.has("method")) {
      return Json.object().set("question", own.retain("method", "params"));
    }
    return message.at("/result/inputRequests") instanceof ObjectNode asked ? asked : Json.object();
  }

  /** Returns whether anything was asked. What the client cannot answer is left out. */
  private boolean ask(Paused paused, ObjectNode asked) {
    asked.removeIf(question -> !audience.canAnswer(paused.request(), question));
    if (asked.isEmpty()) {
      return false;
    }
    if (Messages.isStateless(paused.request())) {
      ObjectNode result = Json.object().put("resultType", "input_required");
      result.set("inputRequests", asked);
      result.put("requestState", "mock:" + paused.take().asked().seq() + ":" + paused.next());
      audience.answer(paused.request(), result);
      return true;
    }
    for (JsonNode question : asked) {
      String id = "mock-" + ++questions;
      byQuestionId.put(id, paused);
      audience.send(
          Messages.notification(Json.text(question, "method"), question.path("params"))
              .put("id", id));
    }
    return true;
  }

  private void refuseRevision(JsonNode request, String wanted) {
    ObjectNode reply =
        Messages.error(
            request.path("id"), ErrorCodes.UNSUPPORTED_VERSION, "Unsupported protocol version");
    ObjectNode data = reply.withObjectProperty("error").putObject("data").put("requested", wanted);
    data.putArray("supported").add(Revision.NEWEST.label());
    audience.send(reply);
  }

  private void refuse(JsonNode request, int code, String reason) {
    audience.send(Messages.error(request.path("id"), code, reason));
  }

  @Override
  public void close() {}
}

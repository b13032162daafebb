package dev.talaria.replay;

import dev.talaria.json.Json;
import dev.talaria.protocol.Meta;
import dev.talaria.protocol.Methods;
import dev.talaria.recording.Direction;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Notes;
import dev.talaria.recording.Recording;
import dev.talaria.recording.Role;
import dev.talaria.recording.Status;
import dev.talaria.text.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The requests that a recording's client made, apart from those that only set up a connection. */
public final class Script {
  private static final Set<String> CONNECTING =
      Set.of(Methods.INITIALIZE, Methods.DISCOVER, Methods.LISTEN, Methods.SET_LOG_LEVEL);
  private static final Set<String> TASK_POLLING =
      Set.of(Methods.GET_TASK, Methods.TASK_RESULT, Methods.UPDATE_TASK, Methods.CANCEL_TASK);
  private static final Set<String> READING =
      Set.of(
          Methods.PING,
          Methods.READ_RESOURCE,
          Methods.GET_PROMPT,
          Methods.COMPLETE,
          Methods.SUBSCRIBE,
          Methods.UNSUBSCRIBE,
          Methods.GET_TASK);

  private final Recording recording;
  private final List<RecordedRequest> requests = new ArrayList<>();

  /** The requests that a later message may continue, by what that message will hold. */
  private final Map<String, RecordedRequest> open = new HashMap<>();

  private final Map<String, JsonNode> tools = new HashMap<>();

  private JsonNode hostCapabilities = Json.missing();

  private Script(Recording recording) {
    this.recording = recording;
  }

  /** Reads a recording as far as it goes now. */
  public static Script of(Recording recording) {
    Script script = new Script(recording);
    recording.entries().forEach(script::read);
    return script;
  }

  public Recording recording() {
    return recording;
  }

  public List<RecordedRequest> requests() {
    return Collections.unmodifiableList(requests);
  }

  /** The requests that have a message on one of these rows. */
  public List<RecordedRequest> on(Set<Integer> rows) {
    return requests.stream().filter(request -> request.isOn(rows)).toList();
  }

  /**
   * The capabilities of the host that a proxy recorded; else a missing node. A replay declares
   * them, because servers list other tools for other clients.
   */
  public JsonNode hostCapabilities() {
    return hostCapabilities;
  }

  private void noteCapabilities(Entry entry) {
    if (hostCapabilities.isMissingNode()
        && recording.header().source().equals("proxy")
        && entry.status() == Status.OK) {
      JsonNode params = recording.read(entry.seq()).json().path("params");
      hostCapabilities =
          entry.method().equals(Methods.INITIALIZE)
              ? params.path("capabilities")
              : Meta.get(params, Meta.CLIENT_CAPABILITIES);
    }
  }

  /** What the recording holds, or has lost, that is not among the requests; a sentence each. */
  public List<String> gaps() {
    long batches =
        recording
            .entries()
            .filter(entry -> entry.role() == Role.BATCH && entry.direction() == Direction.OUT)
            .count();
    long damaged = recording.entries().filter(entry -> entry.isNote(Notes.DAMAGED)).count();
    return Stream.of(
            recording.cutShort() ? "it was cut short, and is read up to the cut." : "",
            damaged > 0 ? "left out " + Units.count(damaged, "damaged line") + "." : "",
            batches > 0 ? "left out " + Units.count(batches, "JSON-RPC batch message") + "." : "")
        .filter(gap -> !gap.isEmpty())
        .map(gap -> recording.file() + ": " + gap)
        .toList();
  }

  /**
   * Whether a request is known to change nothing. A tool must say so itself, in the recording or
   * among the target's tools, and in neither may it fail to.
   */
  public boolean readOnly(RecordedRequest request, List<JsonNode> targetTools) {
    if (!request.method().equals(Methods.CALL_TOOL)) {
      return READING.contains(request.method()) || Portable.listKey(request.method()).isPresent();
    }
    List<JsonNode> known =
        Stream.concat(
                Stream.ofNullable(tools.get(request.name())),
                targetTools.stream().filter(tool -> Json.text(tool, "name").equals(request.name())))
            .toList();
    return !known.isEmpty()
        && known.stream()
            .allMatch(tool -> Json.isTrue(tool.path("annotations").path("readOnlyHint")));
  }

  private void read(Entry entry) {
    if (entry.isClientRequest()) {
      noteCapabilities(entry);
      if (!CONNECTING.contains(entry.method())) {
        add(entry);
      }
    } else if (entry.isNote(Notes.ABANDONED)) {
      String id = Json.write(recording.read(entry.seq()).json().path("id"));
      Optional.ofNullable(open.remove("id " + id)).ifPresent(RecordedRequest::giveUp);
    }
  }

  private void add(Entry entry) {
    JsonNode message = recording.read(entry.seq()).json();
    JsonNode params = message.path("params");
    RecordedRequest request = continued(entry, params);
    if (request == null) {
      request = new RecordedRequest(recording, entry);
      requests.add(request);
    } else {
      request.add(entry);
    }
    if (!entry.paired()) {
      open.put("id " + Json.write(message.path("id")), request);
    } else if (entry.status() == Status.INPUT_REQUIRED) {
      JsonNode state = answer(entry).path("result").path("requestState");
      open.put(round(entry, params, state), request);
    } else if (Portable.listKey(entry.method()).isPresent()) {
      listed(entry, request);
    } else if (!TASK_POLLING.contains(entry.method())
        && recording.entry(entry.partner()).size() < 1 << 16) {
      JsonNode result = answer(entry).path("result");
      JsonNode task = result.path("task").path("taskId").isString() ? result.path("task") : result;
      if (task.path("taskId").isString()) {
        open.put("task " + Json.text(task, "taskId"), request);
      }
    }
  }

  private @Nullable RecordedRequest continued(Entry entry, JsonNode params) {
    if (TASK_POLLING.contains(entry.method())) {
      return open.get("task " + Json.text(params, "taskId"));
    }
    if (params.has("inputResponses") || params.has("requestState")) {
      return open.remove(round(entry, params, params.path("requestState")));
    }
    return params.has("cursor")
        ? open.remove(entry.method() + Json.write(params.get("cursor")))
        : null;
  }

  private void listed(Entry entry, RecordedRequest request) {
    JsonNode page = answer(entry);
    Portable.nextCursor(page)
        .ifPresent(cursor -> open.put(entry.method() + Json.write(cursor), request));
    Json.items(page.path("result").path("tools"))
        .forEach(tool ->
            tools.put(
                Json.text(tool, "name"),
                Json.object().set("annotations", tool.path("annotations"))));
  }

  private JsonNode answer(Entry entry) {
    return recording.read(entry.partner()).json();
  }

  private static String round(Entry entry, JsonNode params, JsonNode state) {
    return Portable.key(entry.method(), Portable.params(params)) + Json.text(state);
  }
}

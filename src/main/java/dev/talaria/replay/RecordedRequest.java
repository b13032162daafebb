package dev.talaria.replay;

import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Recording;
import dev.talaria.recording.Status;
import dev.talaria.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * One request as its client meant it. On the wire it may have been several: the pages of a listing,
 * the rounds of an {@code input_required} series, or the polling of a task.
 */
public final class RecordedRequest {
  private final Recording recording;
  private final Entry first;
  private final List<Entry> parts = new ArrayList<>();

  private boolean givenUp;

  RecordedRequest(Recording recording, Entry first) {
    this.recording = recording;
    this.first = first;
    parts.add(first);
  }

  void add(Entry part) {
    parts.add(part);
  }

  void giveUp() {
    givenUp = true;
  }

  /** The requests on the wire, in order. */
  public List<Entry> parts() {
    return parts;
  }

  /** The row of its first message. */
  public int seq() {
    return first.seq();
  }

  long micros() {
    return first.micros();
  }

  public String method() {
    return first.method();
  }

  /** The tool, prompt or resource that it names. */
  public String name() {
    return first.name();
  }

  /** Such as {@code tools/call add}. */
  public String label() {
    return first.label();
  }

  /** Whether one of its messages is on one of these rows. */
  public boolean isOn(Set<Integer> rows) {
    return parts.stream()
        .anyMatch(part -> rows.contains(part.seq()) || rows.contains(part.partner()));
  }

  /** Whether an event came while this request was open. */
  boolean spans(int seq) {
    return seq > first.seq() && (!parts.getLast().paired() || seq < parts.getLast().partner());
  }

  /** Whether its client gave it up: it cancelled, or did not give the input that was asked for. */
  public boolean abandoned() {
    Status last = parts.getLast().status();
    return givenUp || last == Status.CANCELLED || last == Status.INPUT_REQUIRED;
  }

  /** Its parameters without what belongs to one connection or era; missing if it had none. */
  public JsonNode params() {
    return Portable.params(recording.read(first.seq()).json().path("params"));
  }

  /** Its arguments, or else its other parameters, on a line of at most so many characters. */
  public String arguments(int most) {
    JsonNode params = params();
    JsonNode shown = name().isEmpty() ? params : params.path("arguments");
    return shown.isEmpty() ? "" : Units.shorten(Json.write(shown), most);
  }

  /** Whether it is a listing that was followed from its first page to its last. */
  boolean listedWhole() {
    return Portable.listKey(method()).isPresent()
        && params().isEmpty()
        && Portable.nextCursor(message(parts.getLast())).map(Json::text).orElse("").isEmpty();
  }

  /** Some servers end a listing with an empty cursor, and start over when it is sent back. */
  private List<JsonNode> pages() {
    List<JsonNode> pages = parts.stream().map(part -> Portable.answer(message(part))).toList();
    String key = Portable.listKey(method()).orElseThrow();
    JsonNode lastItems = pages.getLast().path(key);
    boolean startedOver =
        pages.size() > 1
            && Portable.cursorOf(pages.get(pages.size() - 2))
                .filter(cursor -> Json.text(cursor).isEmpty())
                .isPresent()
            && (lastItems.isEmpty()
                || lastItems.path(0).equals(pages.getFirst().path(key).path(0)));
    return startedOver ? pages.subList(0, pages.size() - 1) : pages;
  }

  /** Its outcome in {@link Portable#answer portable} form; missing if it got none. */
  public JsonNode answer() {
    if (Portable.listKey(method()).isPresent()) {
      return Portable.joined(method(), pages());
    }
    Entry last =
        parts.reversed().stream()
            .filter(part -> part.method().equals(Methods.TASK_RESULT))
            .findFirst()
            .orElse(parts.getLast());
    JsonNode message = message(last);
    JsonNode task = message.path("result");
    boolean finishedTask =
        last.method().equals(Methods.GET_TASK) && (task.has("result") || task.has("error"));
    return Portable.answer(finishedTask ? task : message);
  }

  private JsonNode message(Entry part) {
    return part.paired() ? recording.read(part.partner()).json() : Json.missing();
  }
}

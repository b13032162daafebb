package dev.talaria.recording;

import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A recording's entries, at 32 bytes each, with requests paired to their answers. */
final class Index {
  private static final int PAGE = 4096;

  /** What many entries share. */
  private record Shape(
      Direction direction,
      Kind kind,
      Role role,
      String method,
      String name,
      Status status,
      Set<Flaw> flaws) {
    Shape with(Status other) {
      return new Shape(direction, kind, role, method, name, other, flaws);
    }

    // Written out, because generated ones cost a short command a tenth of its start-up.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Shape that
          && direction == that.direction
          && kind == that.kind
          && role == that.role
          && status == that.status
          && method.equals(that.method)
          && name.equals(that.name)
          && flaws.equals(that.flaws);
    }

    @Override
    public int hashCode() {
      return 31 * (31 * (31 * method.hashCode() + name.hashCode()) + kind.hashCode())
          + status.hashCode();
    }
  }

  private static final class Page {
    final long[] offset = new long[PAGE];
    final long[] micros = new long[PAGE];
    final int[] length = new int[PAGE];
    final int[] size = new int[PAGE];
    final int[] partner = new int[PAGE];
    final Shape[] shape = new Shape[PAGE];
  }

  private final List<Page> pages = new ArrayList<>();
  private final Map<Shape, Shape> shapes = new HashMap<>();
  private final Map<String, Integer> unanswered = new HashMap<>();
  private final int[] counts = new int[Kind.values().length];
  private int size;
  private int logMessages;

  /** In a flood, the next event's shape too. */
  private @Nullable Shape last;

  synchronized int size() {
    return size;
  }

  @SuppressWarnings("EnumOrdinal")
  synchronized int count(Kind kind) {
    return counts[kind.ordinal()];
  }

  synchronized int logMessages() {
    return logMessages;
  }

  synchronized long offset(int seq) {
    return page(seq).offset[seq % PAGE];
  }

  synchronized int length(int seq) {
    return page(seq).length[seq % PAGE];
  }

  synchronized Set<Flaw> flaws(int seq) {
    return shape(seq).flaws;
  }

  synchronized Entry entry(int seq) {
    Page page = page(Objects.checkIndex(seq, size));
    int at = seq % PAGE;
    Shape shape = page.shape[at];
    return new Entry(
        seq,
        page.micros[at],
        shape.direction,
        shape.kind,
        shape.role,
        shape.method,
        shape.name,
        shape.status,
        page.size[at],
        page.partner[at]);
  }

  /** Adds the next event, whose line is at {@code offset}, or at -1 if it is not in the file. */
  @SuppressWarnings("EnumOrdinal")
  synchronized void add(Event event, Envelope envelope, long offset, int length) {
    if (size % PAGE == 0) {
      pages.add(new Page());
    }
    int seq = size++;
    Page page = page(seq);
    int at = seq % PAGE;
    page.offset[at] = offset;
    page.length[at] = length;
    page.micros[at] =
        event.micros() > 0 || seq == 0 ? event.micros() : page(seq - 1).micros[(seq - 1) % PAGE];
    page.size[at] = event.bytes().length;
    page.partner[at] = -1;
    counts[event.kind().ordinal()]++;
    set(
        seq,
        event.kind() == Kind.MESSAGE
            ? message(seq, event.direction(), envelope, Flaw.of(event.bytes(), envelope))
            : other(event));
  }

  private Shape message(int seq, Direction direction, Envelope envelope, Set<Flaw> flaws) {
    Shape shape =
        new Shape(
            direction,
            Kind.MESSAGE,
            envelope.role(),
            envelope.method(),
            envelope.name(),
            envelope.status(),
            flaws);
    switch (envelope.role()) {
      case REQUEST -> {
        unanswered.put(key(direction, envelope.id()), seq);
        return shape.with(Status.PENDING);
      }
      case RESPONSE -> {
        Integer request = unanswered.remove(key(direction.opposite(), envelope.id()));
        if (request != null) {
          Shape asked = shape(request);
          set(request, asked.with(envelope.status()));
          page(request).partner[request % PAGE] = seq;
          page(seq).partner[seq % PAGE] = request;
          return new Shape(
              direction,
              Kind.MESSAGE,
              Role.RESPONSE,
              asked.method,
              asked.name,
              envelope.status(),
              flaws);
        }
      }
      case NOTIFICATION -> {
        if (envelope.method().equals(Methods.LOG)) {
          logMessages++;
        }
        if (!envelope.id().isEmpty()) {
          settle(unanswered.get(key(direction, envelope.id())), Status.CANCELLED);
        }
      }
      default -> {}
    }
    return shape;
  }

  private Shape other(Event event) {
    String type = "";
    if (event.kind() == Kind.NOTE) {
      JsonNode note = event.json();
      type = Json.text(note, "type");
      settle(unanswered.get(key(Direction.OUT, Json.write(note.path("id")))), Status.NO_ANSWER);
    } else if (event.kind() == Kind.EXIT || event.kind() == Kind.END || endsConnection(event)) {
      unanswered.values().forEach(request -> settle(request, Status.NO_ANSWER));
      unanswered.clear();
    }
    return new Shape(event.direction(), event.kind(), Role.NONE, type, "", Status.NONE, Set.of());
  }

  private static boolean endsConnection(Event event) {
    return event.kind() == Kind.STATE && !Json.text(event.json(), "state").equals("ready");
  }

  /** Ends the wait for a request. It stays known, as its answer may yet come late. */
  private void settle(@Nullable Integer request, Status status) {
    if (request != null && shape(request).status == Status.PENDING) {
      set(request, shape(request).with(status));
    }
  }

  private static String key(Direction direction, String id) {
    return direction.label().concat(id);
  }

  private Page page(int seq) {
    return pages.get(seq / PAGE);
  }

  private Shape shape(int seq) {
    return page(seq).shape[seq % PAGE];
  }

  private void set(int seq, Shape shape) {
    if (!shape.equals(last)) {
      last = Objects.requireNonNullElse(shapes.putIfAbsent(shape, shape), shape);
    }
    page(seq).shape[seq % PAGE] = Objects.requireNonNull(last);
  }
}

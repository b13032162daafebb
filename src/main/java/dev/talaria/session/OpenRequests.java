package dev.talaria.session;

import dev.talaria.protocol.Methods;
import dev.talaria.recording.Envelope;
import dev.talaria.recording.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** One connection's requests that wait for an answer, and the ids that it has used. */
final class OpenRequests {
  private final Map<String, Pending> byId = new ConcurrentHashMap<>();
  private final AtomicLong lastId = new AtomicLong();

  long nextId() {
    return lastId.incrementAndGet();
  }

  /** Whether an id is among the numbers that have been counted out. */
  boolean wasIssued(String id) {
    return number(id) >= 1 && number(id) <= lastId.get();
  }

  /** A request written by hand may reuse an id, and then takes the earlier one's place. */
  void add(Pending request) {
    lastId.accumulateAndGet(number(request.id()), Math::max);
    Optional.ofNullable(byId.put(request.id(), request))
        .ifPresent(displaced -> displaced.fail(NoAnswer.cancellation()));
  }

  /** Returns whether it was still open, so that only one thread settles it. */
  boolean remove(Pending request) {
    return byId.remove(request.id(), request);
  }

  Optional<Pending> withId(String id) {
    return Optional.ofNullable(byId.get(id));
  }

  List<Pending> all() {
    return List.copyOf(byId.values());
  }

  /** All but subscriptions, which are meant to stay unanswered. */
  List<Pending> awaited() {
    return all().stream().filter(waiting -> !waiting.method().equals(Methods.LISTEN)).toList();
  }

  /**
   * Finds an answer's request by its id, or by an id whose type was changed. An error may also
   * belong to the request whose stream carried it or, with no id, to the only one that waits.
   */
  Optional<Pending> answeredBy(Envelope answer, String answering) {
    Optional<Pending> exact = withId(answer.id());
    if (exact.isPresent()) {
      return exact;
    }
    if (!answering.isEmpty() && answer.status() == Status.ERROR) {
      return withId(answering);
    }
    if (answer.id().isEmpty()) {
      List<Pending> open = awaited();
      return answer.status() == Status.ERROR && open.size() == 1
          ? Optional.of(open.getFirst())
          : Optional.empty();
    }
    return withId(answer.id().replace("\"", "").replaceFirst("\\.0+$", ""));
  }

  private static long number(String id) {
    return !id.isEmpty() && id.length() < 16 && id.chars().allMatch(Character::isDigit)
        ? Long.parseLong(id)
        : 0;
  }
}

package dev.talaria.session;

import dev.talaria.finding.Severity;
import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import dev.talaria.recording.Notes;
import dev.talaria.text.Units;
import dev.talaria.transport.TransportException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps one {@code subscriptions/listen} open for everything that the user is watching. */
final class Subscriptions {

  private static final Duration FOR_EVER = Duration.ofDays(3650);

  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final Link link;
  private final ServerInfo server;
  private final UnaryOperator<Request> stamp;
  private @Nullable Thread listener;
  private Set<String> watched = Set.of();

  Subscriptions(Link link, ServerInfo server, UnaryOperator<Request> stamp) {
    this.link = link;
    this.server = server;
    this.stamp = stamp;
  }

  /** Replaces the subscription. If the server refuses a new resource, the earlier one stays. */
  synchronized Optional<Answer> listen(Set<String> resources) throws NoAnswer {
    ObjectNode filter = filter(resources);
    Thread earlier = listener;
    if (filter.isEmpty()) {
      listener = null;
    } else {
      Request request =
          stamp.apply(Request.of(Methods.LISTEN, Json.object().set("notifications", filter)));
      Pending first = link.begin(request, FOR_EVER);
      List<String> added = resources.stream().filter(uri -> !watched.contains(uri)).toList();
      Optional<Answer> refusal = added.isEmpty() ? Optional.empty() : refusal(first, added);
      if (refusal.isPresent()) {
        return refusal;
      }
      listener = Thread.ofVirtual().name("subscription").start(() -> keepOpen(request, first));
    }
    watched = resources;
    if (earlier != null) {
      earlier.interrupt();
    }
    return Optional.empty();
  }

  /** A server that says nothing gets the benefit of the doubt. */
  private Optional<Answer> refusal(Pending asked, List<String> added) throws NoAnswer {
    JsonNode honoured = asked.awaitAcknowledgment(PATIENCE);
    if (honoured.isMissingNode()) {
      return asked.done().isDone()
          ? Optional.of(asked.outcome()).filter(Answer::isProtocolError)
          : Optional.empty();
    }
    if (Json.items(honoured.path("resourceSubscriptions")).stream()
        .map(Json::text)
        .toList()
        .containsAll(added)) {
      return Optional.empty();
    }
    link.cancel(asked, "The resource was not acknowledged");
    throw new NoAnswer(
        TransportException.Sort.REFUSED,
        SessionCode.SUBSCRIPTION_REFUSED,
        "The server acknowledged the subscription without "
            + String.join(", ", added)
            + ", so it will send no updates.",
        "List each URI that the server will report on under resourceSubscriptions in its acknowledgment.");
  }

  private ObjectNode filter(Set<String> resources) {
    ObjectNode filter = Json.object();
    for (String kind : List.of("tools", "prompts", "resources")) {
      if (server.declares(kind, "listChanged")) {
        filter.put(kind + "ListChanged", true);
      }
    }
    if (!resources.isEmpty()) {
      filter.set("resourceSubscriptions", Json.array(new TreeSet<>(resources)));
    }
    return filter;
  }

  /** An answer ends a subscription for good; a broken stream is opened again. */
  private void keepOpen(Request request, Pending first) {
    Pending open = first;
    try {
      int attempt = 0;
      for (Instant since = Instant.now(); broke(open); since = Instant.now()) {
        // Proxies close quiet streams, so only those that break at once use up the tries.
        attempt = Instant.now().isAfter(since.plus(Lifecycle.STABLE)) ? 1 : attempt + 1;
        if (attempt > Retries.STANDARD.tries()) {
          report(ended("The stream of subscriptions/listen broke " + attempt + " times in a row"));
          return;
        }
        Thread.sleep(Retries.STANDARD.before(attempt));
        open = link.begin(request, FOR_EVER);
      }
    } catch (InterruptedException replaced) {
      // A newer subscription has taken over.
    }
  }

  private boolean broke(Pending open) {
    try {
      Answer answer = link.await(open);
      report(
          ended(
              answer.isProtocolError()
                  ? "The server refused subscriptions/listen with "
                      + Units.shorten(answer.errorText(), 200)
                  : "The server closed subscriptions/listen"));
      return false;
    } catch (NoAnswer e) {
      if (e.code() == SessionCode.SUBSCRIPTION_ENDED) {
        report(e);
        return false;
      }
      return !e.cancelled() && !link.ended().isDone();
    }
  }

  static NoAnswer ended(String how) {
    return new NoAnswer(
        TransportException.Sort.REFUSED,
        SessionCode.SUBSCRIPTION_ENDED,
        how + ", so no more changes to its lists or resources will show.",
        "Connect again to subscribe anew. A server that declares listChanged or subscribe keeps that request open until the client cancels it.");
  }

  private void report(NoAnswer end) {
    if (!link.ended().isDone()) {
      link.note(Notes.fault(end.code(), Severity.WARNING, end.getMessage(), end.fix()), "");
    }
  }
}

package dev.talaria.session;

import dev.talaria.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Keeps one {@code subscriptions/listen} open for everything that the user is watching. */
final class Subscriptions {
  static final String LISTEN = "subscriptions/listen";

  private static final Duration FOR_EVER = Duration.ofDays(3650);

  private final Link link;
  private final ServerInfo server;
  private final UnaryOperator<Request> stamp;
  private @Nullable Thread listener;

  Subscriptions(Link link, ServerInfo server, UnaryOperator<Request> stamp) {
    this.link = link;
    this.server = server;
    this.stamp = stamp;
  }

  /** Replaces the subscription. The new one is sent before this returns. */
  synchronized void listen(Set<String> resources) {
    ObjectNode filter = Json.object();
    for (String kind : List.of("tools", "prompts", "resources")) {
      if (server.declares(kind, "listChanged")) {
        filter.put(kind + "ListChanged", true);
      }
    }
    if (!resources.isEmpty()) {
      filter.set("resourceSubscriptions", Json.array(new TreeSet<>(resources)));
    }
    Thread earlier = listener;
    listener = null;
    if (!filter.isEmpty()) {
      Request request = stamp.apply(Request.of(LISTEN, Json.object().set("notifications", filter)));
      Pending first = link.begin(request, FOR_EVER);
      listener = Thread.ofVirtual().name("subscription").start(() -> keepOpen(request, first));
    }
    if (earlier != null) {
      earlier.interrupt();
    }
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
      link.await(open);
      return false;
    } catch (NoAnswer e) {
      return !e.cancelled() && !link.ended().isDone();
    }
  }
}

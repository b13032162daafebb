package dev.talaria.session;

import dev.talaria.json.Json;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Where a connection stands.
 *
 * @param since when this phase began
 * @param attempt which retry is awaited or under way; 0 on the first try
 * @param retryAt when the next try starts, while retrying
 * @param cause why it failed or is retrying, with secrets masked; else empty
 */
public record State(
    Phase phase,
    Instant since,
    int attempt,
    Optional<Instant> retryAt,
    String cause,
    OptionalInt exitStatus) {
  /** The phases. A session begins and ends stopped. */
  public enum Phase {
    STOPPED,
    STARTING,
    READY,
    RETRYING,
    FAILED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static State of(Phase phase) {
    return of(phase, 0);
  }

  static State of(Phase phase, int attempt) {
    return new State(phase, Instant.now(), attempt, Optional.empty(), "", OptionalInt.empty());
  }

  JsonNode toJson() {
    ObjectNode json = Json.object().put("state", phase.label());
    if (attempt > 0) {
      json.put("attempt", attempt);
    }
    if (!cause.isEmpty()) {
      json.put("cause", cause);
    }
    exitStatus.ifPresent(status -> json.put("status", status));
    return json;
  }
}

package dev.talaria.input;

import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;

/** Something that a server wants from a person or a model. */
public abstract sealed class Question permits SamplingQuestion, FormQuestion, PageQuestion {
  private static final AtomicLong LAST_ID = new AtomicLong();

  private final long id = LAST_ID.incrementAndGet();
  private final long askedNanos = System.nanoTime();
  private final String server;
  private final JsonNode params;
  private final Duration timeout;
  private volatile boolean held;

  Question(String server, JsonNode params, Duration timeout) {
    this.server = server;
    this.params = params;
    this.timeout = timeout;
  }

  /** Unique in this process. */
  public long id() {
    return id;
  }

  public String server() {
    return server;
  }

  /** The request's params, as the server sent them. */
  public JsonNode params() {
    return params;
  }

  public String method() {
    return Methods.ELICIT;
  }

  /** What is asked, in the server's words. */
  public String message() {
    return Json.text(params, "message");
  }

  /** Why a result cannot answer this; empty if it can. */
  public abstract List<String> objections(JsonNode result);

  Duration timeout() {
    return timeout;
  }

  /** The time until it runs out; empty once it is held. */
  public Optional<Duration> timeLeft() {
    Duration left = timeout.minusNanos(System.nanoTime() - askedNanos);
    return held ? Optional.empty() : Optional.of(left.isNegative() ? Duration.ZERO : left);
  }

  /** Lifts the timeout for this one request, for a person who needs longer. */
  public void hold() {
    held = true;
  }
}

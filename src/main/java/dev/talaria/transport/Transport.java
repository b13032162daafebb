package dev.talaria.transport;

import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * One connection's way to a server. It records what it sends and receives through its {@link Wire},
 * and reports answers and failures there. It is opened once; a reconnect makes a new one.
 */
public interface Transport extends AutoCloseable {
  /** Starts the process, or does whatever must come before the first message. */
  void open() throws TransportException;

  /**
   * Records a message and sends it without blocking. Notifications and responses reach the server
   * before anything that is sent after them.
   */
  void send(Outgoing message);

  /** Stops waiting for a request's answer, closing its stream if it has its own. */
  default void abandon(String id) {}

  /** Whether every request travels by itself, so that {@link #abandon} can cancel it. */
  default boolean streamPerRequest() {
    return false;
  }

  /** Tells the revision that was settled on, after the handshake's answer or discovery. */
  default void negotiated(String revision) {}

  /** Says why a listed tool cannot be called over this transport, if it cannot. */
  default Optional<String> rejects(JsonNode tool) {
    return Optional.empty();
  }

  /** Tells whether the era probe is under way, on which some servers exit. */
  default void probing(boolean underWay) {}

  /** What is spoken in the end, after any fallback: {@code stdio}, {@code http} or {@code sse}. */
  String name();

  /** The server's process, while there is one. */
  default Optional<ProcessHandle> process() {
    return Optional.empty();
  }

  /** Ends the connection and all its processes, and returns when they are gone. */
  @Override
  void close();
}

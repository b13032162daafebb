package dev.talaria.transport.http;

import dev.talaria.recording.Envelope;
import dev.talaria.recording.Role;
import dev.talaria.transport.TransportException;
import dev.talaria.transport.Wire;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Passes on what the server sends, and knows which requests still wait for their answers. */
final class Inbound {
  private final Wire wire;
  private final Set<Delivery> underWay = ConcurrentHashMap.newKeySet();

  Inbound(Wire wire) {
    this.wire = wire;
  }

  void add(Delivery delivery) {
    underWay.add(delivery);
  }

  void remove(Delivery delivery) {
    underWay.remove(delivery);
  }

  Stream<Delivery> underWay() {
    return underWay.stream();
  }

  /** Takes a message; {@code answering} is the request whose own stream carried it, or nothing. */
  void receive(byte[] bytes, Envelope envelope, String answering) {
    if (envelope.role() == Role.RESPONSE || envelope.role() == Role.BATCH) {
      String id = envelope.id().isEmpty() ? answering : envelope.id();
      underWay().filter(d -> d.awaitsAnswer() && d.id().equals(id)).forEach(Delivery::markAnswered);
    }
    wire.queue(bytes, envelope, answering);
    wire.recorder().flush();
  }

  /** Takes an event. Empty ones only carry an id, and other types only keep the stream alive. */
  void receive(SseReader.Item item, String answering) {
    if (item.type().equals("message") && item.data().length > 0) {
      receive(item.data(), Envelope.of(item.data()), answering);
    }
  }

  void lost(TransportException cause) {
    wire.listener().lost(cause);
  }
}

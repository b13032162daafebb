package dev.talaria.serve.mock;

import dev.talaria.protocol.Methods;
import dev.talaria.recording.Direction;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Kind;
import dev.talaria.recording.Recording;
import dev.talaria.recording.Role;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Gives each of the server's messages to the request that caused it. Progress says which; anything
 * else goes to the newest open request, or else to the one answered last.
 */
final class Attribution {
  private static final Set<String> OF_ONE_CONNECTION =
      Set.of(
          Methods.PING,
          Methods.CANCELLED,
          Methods.ACKNOWLEDGED,
          Methods.TASK_STATUS,
          Methods.TASKS_CHANGED);

  private final Recording recording;
  private final Map<Integer, Take> byRequestRow;
  private final SequencedMap<Integer, Take> open = new LinkedHashMap<>();
  private final Map<JsonNode, Take> byToken = new HashMap<>();
  private @Nullable Take answeredLast;

  Attribution(Recording recording, Map<Integer, Take> byRequestRow) {
    this.recording = recording;
    this.byRequestRow = byRequestRow;
  }

  void run() {
    recording.entries().filter(entry -> entry.kind() == Kind.MESSAGE).forEach(this::see);
  }

  private void see(Entry entry) {
    Take asked = byRequestRow.get(entry.seq());
    if (asked != null) {
      byToken.put(json(entry).at("/params/_meta/progressToken"), asked);
      if (entry.paired()) {
        open.put(entry.seq(), asked);
      }
    } else if (entry.direction() == Direction.IN) {
      Take cause = entry.role() == Role.RESPONSE ? answered(entry) : cause(entry);
      if (cause != null) {
        cause.rows().add(entry.seq());
      }
    }
  }

  private @Nullable Take answered(Entry answer) {
    answeredLast = open.remove(answer.partner());
    return answeredLast;
  }

  private @Nullable Take cause(Entry entry) {
    if (entry.method().isEmpty() || OF_ONE_CONNECTION.contains(entry.method())) {
      return null;
    }
    if (entry.method().equals(Methods.PROGRESS)) {
      return byToken.get(json(entry).path("params").path("progressToken"));
    }
    if (!open.isEmpty()) {
      return open.lastEntry().getValue();
    }
    return entry.role() == Role.NOTIFICATION ? answeredLast : null;
  }

  private JsonNode json(Entry entry) {
    return recording.read(entry.seq()).json();
  }
}

package dev.talaria.cli;

import dev.talaria.json.Json;
import dev.talaria.recording.Recordings;
import dev.talaria.text.Units;
import java.time.temporal.ChronoUnit;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;

/** The list that {@code talaria show} prints when it is given no recording. */
final class StoredRecordings {
  private StoredRecordings() {}

  static void print(Terminal terminal, JsonOption json) {
    List<Recordings.Summary> stored = new Recordings(terminal.environment()).list();
    ArrayNode items = Json.array();
    Columns table = new Columns();
    for (Recordings.Summary each : stored) {
      items.add(
          each.header().toJson().put("file", each.file().toString()).put("live", each.live()));
      String extent =
          each.live()
              ? "live"
              : each.messages().isPresent()
                  ? Units.count(each.messages().getAsInt(), "message")
                  : "cut short";
      table.row(
          each.header().started().truncatedTo(ChronoUnit.SECONDS).toString(),
          Units.shorten(each.header().server(), 40),
          extent,
          each.file().toString());
    }
    if (json.wanted()) {
      terminal.print(Json.object().set("recordings", items));
    } else if (stored.isEmpty()) {
      terminal.tell(
          "There are no recordings yet. Every connection makes one; try talaria tools demo.");
    } else {
      table.print(terminal::print);
    }
  }
}

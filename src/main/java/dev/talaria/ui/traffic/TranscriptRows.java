package dev.talaria.ui.traffic;

import dev.talaria.json.Json;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Kind;
import dev.talaria.text.Units;
import dev.talaria.ui.viewer.Row;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** How a line of stderr and a log message are written. Both read the disk. */
final class TranscriptRows {
  private static final int LINES_BACK = 12;
  private static final int LONGEST_BEFORE = 4096;
  private static final int LONGEST_LOG = 1_000_000;

  private TranscriptRows() {}

  /** A colour may have been switched on some lines earlier, as for a traceback. */
  static Row stderr(Line line) {
    Ansi ansi = new Ansi();
    for (int seq = Math.max(0, line.seq() - LINES_BACK); seq < line.seq(); seq++) {
      Entry before = line.recording().entry(seq);
      if (before.kind() == Kind.STDERR && before.size() <= LONGEST_BEFORE) {
        ansi.row(line.recording().read(seq).text());
      }
    }
    String text = line.read().text();
    return ansi.row(text.endsWith("\r") ? text.substring(0, text.length() - 1) : text);
  }

  static Row log(Line line) {
    Entry entry = line.entry();
    JsonNode params =
        entry.size() <= LONGEST_LOG
            ? line.read().json().path("params")
            : Json.object()
                .put("data", "A message of " + Units.bytes(entry.size()) + ". Read it in Traffic.");
    String level = entry.name();
    String logger = Json.text(params, "logger");
    List<Row.Span> spans = new ArrayList<>();
    spans.add(new Row.Span("%8s  ".formatted(line.offset()), "ansi-grey"));
    spans.add(new Row.Span("%-9s ".formatted(level), styleOf(level)));
    spans.add(new Row.Span(logger.isEmpty() ? "" : logger + "  ", "ansi-grey"));
    spans.addAll(new Ansi().row(Json.text(params, "data")).spans());
    return new Row(spans, false);
  }

  private static String styleOf(String level) {
    return switch (level) {
      case "debug" -> "ansi-grey";
      case "info", "notice" -> "ansi-blue";
      case "warning" -> "ansi-yellow";
      case "error" -> "ansi-red";
      case "critical", "alert", "emergency" -> "ansi-red ansi-bold";
      default -> "";
    };
  }
}

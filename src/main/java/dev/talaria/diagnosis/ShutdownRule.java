package dev.talaria.diagnosis;

import dev.talaria.finding.Severity;
import dev.talaria.json.Json;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Kind;
import dev.talaria.recording.Notes;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Finds a server that does not end when it is told to, or that leaves processes behind. */
final class ShutdownRule implements Rule {
  private final List<String> orphans = new ArrayList<>();

  @Override
  public void see(Entry entry, Case under) {
    if (entry.kind() == Kind.EXIT) {
      ended(entry.seq(), under);
    } else if (entry.isNote(Notes.ORPHAN)) {
      orphan(entry.seq(), under);
    }
  }

  private static void ended(int seq, Case under) {
    String by = Json.text(under.json(seq), "by");
    if (by.equals("kill")) {
      ignoresShutdown(
          "The server ignored both the end of its stdin and SIGTERM, and had to be killed.",
          seq,
          under);
    } else if (by.equals("terminate") && under.unanswered().isEmpty()) {
      ignoresShutdown(
          "The server did not exit within 2 s of the end of its stdin, and had to be terminated.",
          seq,
          under);
    }
  }

  private static void ignoresShutdown(String message, int seq, Case under) {
    under.once(
        DiagnosisCode.IGNORES_SHUTDOWN,
        "",
        Severity.WARNING,
        message,
        "Exit when stdin ends: stop timers and threads that keep the process alive. Else it lingers, holding its locks, whenever a host quits.",
        seq);
  }

  private void orphan(int seq, Case under) {
    JsonNode note = under.json(seq);
    orphans.add(Json.text(note, "command") + " (pid " + Json.text(note, "pid") + ")");
    under.report(
        "",
        under.finding(
            DiagnosisCode.ORPHAN,
            Severity.WARNING,
            "The server left running: "
                + Names.some(orphans)
                + ". Talaria ended what it left; a host may not.",
            "End the server's children before it exits, also when its stdin ends.",
            seq));
  }
}

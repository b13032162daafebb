package dev.talaria.diagnosis;

import dev.talaria.finding.Severity;
import dev.talaria.json.Json;
import dev.talaria.recording.Entry;
import tools.jackson.databind.JsonNode;

/** Names the child that a stalled call has started with the protocol's stdin. */
final class InheritedStdinRule implements Rule {
  @Override
  public void see(Entry entry, Case under) {
    if (!entry.isNote(StallProbe.STDIN_HOLDER)) {
      return;
    }
    JsonNode note = under.json(entry.seq());
    int seq = Math.clamp(note.path("request").asInt(0), 0, entry.seq());
    Entry request = under.recording().entry(seq);
    String descriptor = Json.text(note, "descriptor");
    boolean reading = Json.isTrue(note.path("reading"));
    String child = Json.text(note, "command") + " (pid " + Json.text(note, "pid") + ")";
    String message =
        request.label()
            + " stalls, and the server's child "
            + child
            + (descriptor.isEmpty()
                ? " began after it was sent. It has likely inherited the protocol's stdin."
                : " has inherited the protocol's stdin: its descriptor 0 is the same "
                    + descriptor
                    + ".")
            + (reading
                ? " It is reading from it, so it swallows the messages meant for the server."
                : " If it reads from it, the call hangs and messages are lost.");
    under.once(
        DiagnosisCode.STDIN_INHERITED,
        request.name(),
        reading ? Severity.ERROR : Severity.WARNING,
        message,
        Fixes.detachStdin(under.language()),
        entry.seq(),
        seq);
  }
}

package dev.talaria.diagnosis;

import dev.talaria.finding.Finding;
import dev.talaria.finding.Remedy;
import dev.talaria.finding.Severity;
import dev.talaria.json.Json;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Kind;
import dev.talaria.recording.Notes;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Reports the failures and faults that a transport, the session or the recorder has named itself.
 */
final class NoteRule implements Rule {
  @Override
  public void see(Entry entry, Case under) {
    if (entry.kind() != Kind.NOTE
        || !(entry.method().equals(Notes.FAILURE) || entry.method().equals(Notes.FAULT))) {
      return;
    }
    JsonNode note = under.json(entry.seq());
    String message = Json.text(note, "message");
    Severity severity =
        Stream.of(Severity.values())
            .filter(each -> each.label().equals(Json.text(note, "severity")))
            .findAny()
            .orElse(Severity.ERROR);
    Finding finding =
        under.finding(
            new RecordedCode(Json.text(note, "code")),
            severity,
            message,
            Json.text(note, "fix"),
            entry.seq());
    JsonNode set = note.path("set");
    under.report(
        message,
        set.isObject()
            ? finding.withRemedy(new Remedy.SetKey(Json.text(set, "key"), Json.text(set, "value")))
            : finding);
  }
}

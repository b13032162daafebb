package dev.talaria.diagnosis;

import dev.talaria.finding.Code;
import dev.talaria.finding.Evidence;
import dev.talaria.finding.Finding;
import dev.talaria.finding.Severity;
import dev.talaria.recording.Credentials;
import dev.talaria.recording.Event;
import dev.talaria.recording.Recording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One connection under diagnosis: its recording, and what has been found in it. */
final class Case {
  private static final int EXCERPT = 300;

  private final Recording recording;
  private final Map<String, Finding> findings = new LinkedHashMap<>();
  private boolean changed = true;
  private Language language = Language.UNKNOWN;
  private @Nullable Event lastRead;
  private @Nullable JsonNode lastParsed;

  Case(Recording recording) {
    this.recording = recording;
  }

  Recording recording() {
    return recording;
  }

  /** The server's language, as far as its command and its output have shown it. */
  Language language() {
    return language;
  }

  void learn(Language seen) {
    language = seen == Language.UNKNOWN ? language : seen;
  }

  /** Reads an event, once however many rules ask. */
  Event read(int seq) {
    if (lastRead == null || lastRead.seq() != seq) {
      lastRead = recording.read(seq);
      lastParsed = null;
    }
    return lastRead;
  }

  JsonNode json(int seq) {
    Event event = read(seq);
    if (lastParsed == null) {
      lastParsed = event.json();
    }
    return lastParsed;
  }

  Evidence evidence(int seq) {
    return new Evidence.InRecording(seq, Credentials.redact(read(seq).summary(EXCERPT)));
  }

  Finding finding(Code code, Severity severity, String message, String fix, int... events) {
    Evidence[] evidence = IntStream.of(events).mapToObj(this::evidence).toArray(Evidence[]::new);
    return new Finding(
        code, severity, recording.header().server(), Credentials.redact(message), fix, evidence);
  }

  /** Whether a finding of this code and subject has been made. */
  boolean has(Code code, String subject) {
    return findings.containsKey(code.label() + " " + subject);
  }

  /** Adds a finding, or replaces the one of the same code and subject. */
  void report(String subject, Finding finding) {
    findings.put(finding.code().label() + " " + subject, finding);
    changed = true;
  }

  /** Adds a finding unless there is one of its code and subject. */
  void once(
      Code code, String subject, Severity severity, String message, String fix, int... events) {
    if (!has(code, subject)) {
      report(subject, finding(code, severity, message, fix, events));
    }
  }

  void withdraw(Code code, String subject) {
    changed |= findings.remove(code.label() + " " + subject) != null;
  }

  /** Returns the findings if they have changed since the last time. */
  Optional<List<Finding>> takeChanges() {
    lastRead = null;
    lastParsed = null;
    boolean any = changed;
    changed = false;
    return any ? Optional.of(List.copyOf(findings.values())) : Optional.empty();
  }
}

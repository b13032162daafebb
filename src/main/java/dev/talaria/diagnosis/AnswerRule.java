package dev.talaria.diagnosis;

import dev.talaria.finding.Finding;
import dev.talaria.finding.Severity;
import dev.talaria.json.Json;
import dev.talaria.recording.Direction;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Envelope;
import dev.talaria.recording.Notes;
import dev.talaria.recording.Role;
import dev.talaria.recording.Status;
import dev.talaria.session.Faults;
import dev.talaria.session.SessionCode;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Finds requests with no answer, and answers with no request. */
final class AnswerRule implements Rule {
  private static final Set<String> OPENING = Set.of("initialize", "server/discover");
  private static final String RAISE = "raise connect_timeout or --connect-timeout";
  private static final String PREFETCH =
      "Run the command once in a terminal so that the package is cached, or install it; or "
          + RAISE
          + ".";

  private boolean waiting;

  /** Whether a finding already says that time ran out, for a failure of this code. */
  static Predicate<Finding> explaining(String code) {
    return finding ->
        finding.code() == SessionCode.NO_ANSWER
            && finding.severity() == Severity.ERROR
            && code.equals(finding.code().label());
  }

  @Override
  public void see(Entry entry, Case under) {
    if (entry.role() == Role.RESPONSE && entry.direction() == Direction.IN) {
      answered(entry, under);
    } else if (Case.isNote(entry, StallProbe.SLOW_START)) {
      slowStart(entry.seq(), under);
    } else if (Case.isNote(entry, Notes.TIMEOUT)) {
      timedOut(entry.seq(), under);
    }
  }

  /**
   * An HTTP server turns a request away with an error whose id is anything, and that is in order.
   */
  private void answered(Entry answer, Case under) {
    if (waiting) {
      waiting = false;
      under.withdraw(DiagnosisCode.STILL_DOWNLOADING, "");
      under.withdraw(SessionCode.NO_ANSWER, "start");
    }
    if (answer.paired()
        || under.has(SessionCode.UNKNOWN_ID, "")
        || (answer.status() == Status.ERROR && !under.overStdio())) {
      return;
    }
    String id = Envelope.of(under.read(answer.seq()).bytes()).id();
    if (!id.isEmpty() || answer.status() != Status.ERROR) {
      under.once(Faults.unknownId(id), "", answer.seq());
    }
  }

  private void slowStart(int seq, Case under) {
    waiting = true;
    String since = Json.text(under.json(seq), "message");
    Optional<String> download = Downloads.underWay(under, seq);
    if (download.isPresent()) {
      under.once(
          DiagnosisCode.STILL_DOWNLOADING, "", Severity.WARNING, download.get(), PREFETCH, seq);
    } else {
      under.once(
          SessionCode.NO_ANSWER,
          "start",
          Severity.INFO,
          "The server runs, but has given " + since + "." + StderrTail.before(seq, under).quoted(),
          "It may just be slow; Talaria waits until connect_timeout.",
          seq);
    }
  }

  private void timedOut(int seq, Case under) {
    JsonNode note = under.json(seq);
    String method = Json.text(note, "method");
    String message = Json.text(note, "message");
    String fix =
        "If it needs longer, raise timeout or --timeout, or report progress, which extends the wait. Else look for what the handler is blocked on.";
    boolean opening = OPENING.contains(method);
    if (opening) {
      waiting = true;
      Optional<String> download = Downloads.underWay(under, seq);
      message +=
          download
              .map(cause -> " " + cause)
              .orElseGet(() -> StderrTail.before(seq, under).quoted());
      fix = download.isPresent() ? PREFETCH : startFix(under);
    }
    under.report(
        opening ? "start" : method,
        under.finding(SessionCode.NO_ANSWER, Severity.ERROR, message, fix, seq));
  }

  private static String startFix(Case under) {
    if (!under.overStdio()) {
      return "Check that the URL is the MCP endpoint and that no proxy holds back its stream. If it is only slow, "
          + RAISE
          + ".";
    }
    return "Check that the command serves MCP on stdio and not over HTTP, and that each answer ends with a line feed and "
        + Fixes.flush(under.language())
        + ". If it is only slow to start"
        + Downloads.runner(under)
            .map(runner -> ", as " + runner + " is while it downloads")
            .orElse("")
        + ", "
        + RAISE
        + ".";
  }
}

package dev.talaria.diagnosis;

import dev.talaria.finding.Finding;
import dev.talaria.finding.Severity;
import dev.talaria.session.NoAnswer;
import dev.talaria.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Picks the finding that explains a failure. */
public final class Causes {
  private static final Set<String> OF_EXIT =
      Set.of("exited", "missing-module", "missing-env", "locked", "command-not-found");
  private static final Set<String> OF_SILENCE = Set.of("no-answer", "still-downloading");

  private Causes() {}

  /** The newest finding that says what the failure says, or says it more exactly. */
  public static Optional<Finding> of(NoAnswer failure, List<Finding> findings) {
    String code = failure.code().label();
    Set<String> fitting =
        OF_EXIT.contains(code) ? OF_EXIT : OF_SILENCE.contains(code) ? OF_SILENCE : Set.of(code);
    return findings.reversed().stream()
        .filter(finding -> fitting.contains(finding.code().label()))
        .findFirst();
  }

  /** The failure in its own words, for when no finding explains it. */
  public static Finding plain(NoAnswer failure, Session session) {
    return new Finding(
        failure.code(),
        Severity.ERROR,
        session.launch().name(),
        session.recorder().secrets().redact(failure.getMessage()),
        failure.fix());
  }
}

package dev.talaria.finding;

import java.util.List;
import java.util.Optional;

/**
 * A fault in plain words, with its fix.
 *
 * @param server the server's name, or nothing for a fault of a whole file
 */
public record Finding(
    Code code,
    Severity severity,
    String server,
    String message,
    String fix,
    List<Evidence> evidence,
    Optional<Remedy> remedy) {

  public Finding {
    evidence = List.copyOf(evidence);
  }

  public Finding(
      Code code, Severity severity, String server, String message, String fix, Evidence... where) {
    this(code, severity, server, message, fix, List.of(where), Optional.empty());
  }

  public Finding withRemedy(Remedy offered) {
    return new Finding(code, severity, server, message, fix, evidence, Optional.of(offered));
  }
}

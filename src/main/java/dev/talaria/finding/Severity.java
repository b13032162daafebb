package dev.talaria.finding;

import java.util.Locale;

/** How much a finding matters. Only an error fails {@code talaria test}. */
public enum Severity {
  ERROR,
  WARNING,
  INFO;

  /** The spelling in JSON output. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package dev.talaria.recording;

import java.util.Locale;

/** Which way an event went, seen from the client. */
public enum Direction {
  /** To the server. */
  OUT,
  /** From the server. */
  IN,
  /** Something that Talaria did or saw. */
  NONE;

  private final String label = name().toLowerCase(Locale.ROOT);

  public String label() {
    return label;
  }

  Direction opposite() {
    return this == OUT ? IN : this == IN ? OUT : NONE;
  }
}

package dev.talaria.recording;

import java.util.Locale;

/** What an event is. The first three hold exact bytes, the others a JSON object. */
public enum Kind {
  /** A JSON-RPC message, or whatever was sent in the place of one. */
  MESSAGE,
  /** Output that should have been a message and was not. */
  STDOUT,
  /** A line of the server's stderr. */
  STDERR,
  /** An HTTP exchange: {@code method}, {@code url}, {@code status} and the headers. */
  HTTP,
  /** A new connection state: {@code state}, and perhaps {@code cause} and {@code attempt}. */
  STATE,
  /** A process started: {@code command}, {@code args}, {@code folder}, {@code pid}. */
  LAUNCH,
  /** It ended: {@code status}, and {@code by}: server, probe, stdin, terminate or kill. */
  EXIT,
  /** Something observed, named by {@code type} and put in words by {@code message}. */
  NOTE,
  /** The last event of a recording that was closed: the count of {@code messages}. */
  END;

  private final String label = name().toLowerCase(Locale.ROOT);

  public String label() {
    return label;
  }

  public boolean holdsBytes() {
    return this == MESSAGE || this == STDOUT || this == STDERR;
  }
}

package dev.talaria.recording;

/** A traffic filter that cannot be read. The message names the term and what would do. */
public final class FilterException extends Exception {
  FilterException(String message) {
    super(message, null, false, false);
  }
}

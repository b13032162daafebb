package dev.talaria.cli;

/** A command cannot run as it was given. The message says why and what to do. */
final class UsageException extends Exception {
  UsageException(String message) {
    super(message, null, false, false);
  }
}

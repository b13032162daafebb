package dev.talaria.form;

/** What is wrong at one place in a value or a schema, in words that fit under a field. */
public record Problem(FieldPath path, String message) {
  /** Gives {@code path: message}, or the message alone where it is about the whole value. */
  @Override
  public String toString() {
    return path.isRoot() ? message : path + ": " + message;
  }
}

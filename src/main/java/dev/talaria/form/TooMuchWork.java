package dev.talaria.form;

/** Ends a search whose cost a schema has made unreasonable. It never leaves this package. */
final class TooMuchWork extends RuntimeException {
  TooMuchWork() {
    super(null, null, false, false);
  }
}

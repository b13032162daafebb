package dev.talaria.json;

/** Text that is not JSON, or JSON past a limit. The message is fit to show to a person. */
public final class JsonException extends Exception {
  private final int line;
  private final int column;

  JsonException(String message, int line, int column) {
    super(message, null, false, false);
    this.line = line;
    this.column = column;
  }

  public int line() {
    return line;
  }

  public int column() {
    return column;
  }
}

package dev.talaria.json;

/** Text that is not JSON, or JSON past a limit. The message is fit to show to a person. */
public final class JsonException extends Exception {
  private final int line;
  private final int column;
  private final boolean tooDeep;

  JsonException(String message, int line, int column, boolean tooDeep) {
    super(message, null, false, false);
    this.line = line;
    this.column = column;
    this.tooDeep = tooDeep;
  }

  public int line() {
    return line;
  }

  public int column() {
    return column;
  }

  public boolean tooDeep() {
    return tooDeep;
  }
}

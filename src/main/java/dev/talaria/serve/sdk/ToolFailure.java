package dev.talaria.serve.sdk;

/** A refusal that the caller can act on. It says why, and how to do better. */
public final class ToolFailure extends Exception {
  private final String reason;

  public ToolFailure(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}

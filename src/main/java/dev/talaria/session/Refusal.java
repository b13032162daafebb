package dev.talaria.session;

/** A server's request that gets a JSON-RPC error for an answer. */
public final class Refusal extends Exception {
  public static final int BY_USER = -1;

  private final int code;

  public Refusal(int code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  /** The specification's own words for a sampling request that a person turned down. */
  public static Refusal samplingRejected() {
    return new Refusal(BY_USER, "User rejected sampling request");
  }

  public int code() {
    return code;
  }
}

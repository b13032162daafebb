package dev.talaria.input;

import dev.talaria.protocol.ErrorCodes;
import dev.talaria.session.Refusal;

/** A model's endpoint gave no answer. The message is for the user, and never holds the key. */
public final class EndpointException extends Exception {
  private final boolean forbidden;

  EndpointException(String message) {
    this(message, false);
  }

  private EndpointException(String message, boolean forbidden) {
    super(message, null, false, false);
    this.forbidden = forbidden;
  }

  /** The server's policy does not allow the endpoint to be asked. */
  static EndpointException forbidden(String why) {
    return new EndpointException(why + ".", true);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  /**
   * What the server is told. The endpoint's address and its words are not the server's business.
   */
  public Refusal refusal() {
    return forbidden
        ? new Refusal(Refusal.BY_USER, getMessage().substring(0, getMessage().length() - 1))
        : new Refusal(ErrorCodes.INTERNAL_ERROR, "The client's model gave no answer");
  }
}

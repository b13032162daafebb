package dev.talaria.transport.auth;

import java.net.URI;
import java.util.concurrent.CompletableFuture;

/** A sign-in that waits for a person to visit a page. */
public final class SignInPrompt {
  private final URI url;
  private final String scope;
  private final CompletableFuture<?> redirect;

  SignInPrompt(URI url, String scope, CompletableFuture<?> redirect) {
    this.url = url;
    this.scope = scope;
    this.redirect = redirect;
  }

  /** The page to open. It is HTTPS, or HTTP on this machine. */
  public URI url() {
    return url;
  }

  /** The permissions asked for, separated by spaces; empty for the server's default. */
  public String scope() {
    return scope;
  }

  /** Gives up; the request that needed the sign-in fails. */
  public void cancel() {
    redirect.cancel(false);
  }

  /** Runs an action, on any thread, once the prompt is answered, cancelled or too old. */
  @SuppressWarnings("FutureReturnValueIgnored") // The waiting transport reports the outcome.
  public void onEnd(Runnable action) {
    redirect.whenComplete((_, _) -> action.run());
  }
}

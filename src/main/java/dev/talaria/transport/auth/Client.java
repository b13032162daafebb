package dev.talaria.transport.auth;

/**
 * Who Talaria is to an authorization server.
 *
 * @param secret empty for a public client
 * @param method how it proves itself at the token endpoint, such as {@code client_secret_basic}
 */
record Client(String id, String secret, String method) {
  @Override
  public String toString() {
    return id;
  }
}

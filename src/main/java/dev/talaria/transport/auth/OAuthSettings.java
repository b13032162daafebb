package dev.talaria.transport.auth;

import dev.talaria.transport.TransportException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The keys of an entry's {@code oauth} map. */
record OAuthSettings(Map<String, String> keys) {
  Optional<String> get(String key) {
    return Optional.ofNullable(keys.get(key)).filter(value -> !value.isBlank());
  }

  /** Whether Talaria acts for itself, with no person and no browser. */
  boolean clientCredentials() {
    return get("flow").or(() -> get("grant_type")).filter("client_credentials"::equals).isPresent();
  }

  /** Whether a stored grant was issued to the client that the entry names now. */
  boolean fits(Grant grant) {
    return get("client_id").map(grant.client().id()::equals).orElse(true);
  }

  /** The port for the redirect, or 0 for any. */
  int redirectPort() throws TransportException {
    String port = get("redirect_port").orElse("0");
    if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > 0xFFFF) {
      throw invalid("oauth.redirect_port is not a port: " + port, "Give a number up to 65535.");
    }
    return Integer.parseInt(port);
  }

  String redirectHost() throws TransportException {
    String host = get("redirect_host").orElse("127.0.0.1");
    if (!Set.of("127.0.0.1", "localhost").contains(host)) {
      throw invalid(
          "oauth.redirect_host is not this machine: " + host, "Use 127.0.0.1 or localhost.");
    }
    return host;
  }

  static TransportException invalid(String message, String fix) {
    return AuthCode.OAUTH_SETTINGS.failure(message, fix);
  }
}

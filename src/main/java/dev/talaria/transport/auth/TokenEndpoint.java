package dev.talaria.transport.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.PrivateKeyJWT;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.talaria.config.Locations;
import dev.talaria.json.Json;
import dev.talaria.store.Environment;
import dev.talaria.store.FileProblem;
import dev.talaria.transport.TransportException;
import dev.talaria.transport.web.Pem;
import dev.talaria.transport.web.Web;
import dev.talaria.transport.web.WebRequest;
import dev.talaria.transport.web.WebResponse;
import java.net.URI;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Trades a code, a refresh token or the client's own credentials for an access token. */
final class TokenEndpoint {
  /** A token is renewed this long before its end, so that it does not expire on the way. */
  private static final long MARGIN_SECONDS = 30;

  private final Web web;
  private final OAuthSettings settings;
  private final Environment environment;

  TokenEndpoint(Web web, OAuthSettings settings, Environment environment) {
    this.web = web;
    this.settings = settings;
    this.environment = environment;
  }

  Grant redeem(Grant pending, String code, String verifier) throws TransportException {
    return request(
        pending,
        "authorization_code",
        Map.of("code", code, "code_verifier", verifier, "redirect_uri", pending.redirect()));
  }

  Grant refresh(Grant old) throws TransportException {
    return request(old, "refresh_token", Map.of("refresh_token", old.refreshToken()));
  }

  Grant clientCredentials(Grant pending) throws TransportException {
    return request(
        pending,
        "client_credentials",
        pending.scope().isEmpty() ? Map.of() : Map.of("scope", pending.scope()));
  }

  private Grant request(Grant grant, String type, Map<String, String> own)
      throws TransportException {
    Map<String, List<String>> form = new LinkedHashMap<>();
    form.put("grant_type", List.of(type));
    new TreeMap<>(own).forEach((name, value) -> form.put(name, List.of(value)));
    form.put("resource", List.of(grant.resource()));
    Map<String, String> headers = authenticate(grant, form);
    URI endpoint = URI.create(grant.tokenEndpoint());
    String step = type.equals("refresh_token") ? "OAuth refresh" : "OAuth token";
    WebResponse answer =
        web.fetch(WebRequest.form(step, endpoint, headers, URLUtils.serializeParameters(form)));
    String access = Json.text(answer.json(), "access_token");
    if (!answer.ok() || !access.matches("[!-~]+")) {
      throw AuthCode.OAUTH_TOKEN.failure(
          "The token endpoint %s gave no access token. It answered %s."
              .formatted(endpoint, answer.describe()),
          fix(Json.text(answer.json(), "error"), grant));
    }
    String refresh = Json.text(answer.json(), "refresh_token");
    return grant.withTokens(
        access, refresh.isEmpty() ? grant.refreshToken() : refresh, expiry(answer.json()));
  }

  private static Optional<Instant> expiry(JsonNode answer) {
    return Optional.of(Json.text(answer, "expires_in"))
        .filter(text -> text.matches("[0-9]{1,12}"))
        .map(Long::parseLong)
        .map(life -> Instant.now().plusSeconds(life - Math.min(MARGIN_SECONDS, life / 2)));
  }

  private static String fix(String error, Grant grant) {
    return switch (error) {
      case "invalid_client", "unauthorized_client" ->
          "Check oauth.client_id and its secret or key, and that the client may use this flow with "
              + grant.client().method()
              + " (oauth.token_endpoint_auth_method).";
      case "invalid_scope" -> "Set oauth.scope to scopes that this client may have.";
      case "invalid_target" -> "Register the resource " + grant.resource() + " with the issuer.";
      default -> "See the token exchange in the traffic, and the authorization server's log.";
    };
  }

  /** Adds the client's proof to the form, or returns it as headers. */
  private Map<String, String> authenticate(Grant grant, Map<String, List<String>> form)
      throws TransportException {
    Client client = grant.client();
    switch (client.method()) {
      case Registration.BASIC -> {
        if (client.secret().isEmpty()) {
          throw OAuthSettings.invalid(
              "client_secret_basic needs a secret.", "Set oauth.client_secret.");
        }
        var basic = new ClientSecretBasic(new ClientID(client.id()), new Secret(client.secret()));
        return Map.of("Authorization", basic.toHTTPAuthorizationHeader());
      }
      case Registration.POST -> form.put("client_secret", List.of(client.secret()));
      case Registration.JWT -> form.putAll(assertion(grant).toParameters());
      case Registration.NONE -> {}
      default ->
          throw OAuthSettings.invalid(
              "Talaria cannot prove itself to the token endpoint by " + client.method() + ".",
              "Use none, client_secret_basic, client_secret_post or private_key_jwt.");
    }
    form.put("client_id", List.of(client.id()));
    return Map.of();
  }

  private PrivateKeyJWT assertion(Grant grant) throws TransportException {
    String fix =
        "Set oauth.private_key_file to the client's unencrypted PEM key, and"
            + " oauth.signing_algorithm to one that fits it.";
    String file =
        settings
            .get("private_key_file")
            .orElseThrow(() -> OAuthSettings.invalid("private_key_jwt needs a key.", fix));
    try {
      Path path =
          environment.workingFolder().resolve(Locations.expandHome(file, environment.userHome()));
      PrivateKey key = Pem.privateKey(path, Optional.empty());
      String usual = key.getAlgorithm().equals("EC") ? "ES256" : "RS256";
      return new PrivateKeyJWT(
          new ClientID(grant.client().id()),
          URI.create(grant.issuer()),
          JWSAlgorithm.parse(settings.get("signing_algorithm").orElse(usual)),
          key,
          null,
          null);
    } catch (FileProblem | JOSEException | IllegalArgumentException e) {
      throw OAuthSettings.invalid("The client's key cannot sign: " + e.getMessage(), fix);
    }
  }
}

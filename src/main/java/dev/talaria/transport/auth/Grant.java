package dev.talaria.transport.auth;

import dev.talaria.json.Json;
import dev.talaria.transport.TransportException;
import java.time.Instant;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The outcome of a sign-in, with all that a refresh needs. It is valid for one issuer only.
 *
 * @param redirect the redirect URI that the client was registered with, or empty
 * @param scope the scopes that were asked for
 * @param refreshToken empty if none was issued
 */
record Grant(
    String issuer,
    String tokenEndpoint,
    String resource,
    Client client,
    String redirect,
    String scope,
    String accessToken,
    String refreshToken,
    Optional<Instant> expires) {

  /** A grant that has no tokens yet. */
  static Grant pending(Provider provider, Client client, String redirect, String scope)
      throws TransportException {
    String endpoint = provider.endpoint("token_endpoint").toString();
    return new Grant(
        provider.issuer(),
        endpoint,
        provider.resource(),
        client,
        redirect,
        scope,
        "",
        "",
        Optional.empty());
  }

  static Grant fromJson(JsonNode json) {
    JsonNode expires = json.path("expires");
    return new Grant(
        Json.text(json, "issuer"),
        Json.text(json, "tokenEndpoint"),
        Json.text(json, "resource"),
        new Client(
            Json.text(json, "clientId"),
            Json.text(json, "clientSecret"),
            Json.text(json, "clientMethod")),
        Json.text(json, "redirect"),
        Json.text(json, "scope"),
        Json.text(json, "accessToken"),
        Json.text(json, "refreshToken"),
        expires.canConvertToLong()
            ? Optional.of(Instant.ofEpochMilli(expires.longValue()))
            : Optional.empty());
  }

  ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("issuer", issuer)
            .put("tokenEndpoint", tokenEndpoint)
            .put("resource", resource)
            .put("clientId", client.id())
            .put("clientSecret", client.secret())
            .put("clientMethod", client.method())
            .put("redirect", redirect)
            .put("scope", scope)
            .put("accessToken", accessToken)
            .put("refreshToken", refreshToken);
    expires.ifPresent(time -> json.put("expires", time.toEpochMilli()));
    return json;
  }

  Grant withTokens(String access, String refresh, Optional<Instant> until) {
    return new Grant(
        issuer, tokenEndpoint, resource, client, redirect, scope, access, refresh, until);
  }

  boolean expired() {
    return expires.filter(Instant.now()::isAfter).isPresent();
  }

  @Override
  public String toString() {
    return "a grant from " + issuer;
  }
}

package dev.talaria.transport.auth;

import dev.talaria.json.Json;
import dev.talaria.transport.TransportException;
import dev.talaria.transport.web.Web;
import dev.talaria.transport.web.WebRequest;
import dev.talaria.transport.web.WebResponse;
import java.net.URI;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Gets a client id: a pre-registered one, a metadata document's URL, or a new registration. */
final class Registration {
  static final String BASIC = "client_secret_basic";
  static final String POST = "client_secret_post";
  static final String JWT = "private_key_jwt";
  static final String NONE = "none";

  private static final String METHODS = "token_endpoint_auth_methods_supported";
  private static final String METHOD = "token_endpoint_auth_method";

  private final Web web;
  private final OAuthSettings settings;

  Registration(Web web, OAuthSettings settings) {
    this.web = web;
    this.settings = settings;
  }

  /** The client that the entry names, if the authorization server can use it. */
  Optional<Client> configured(Provider provider) {
    String secret = settings.get("client_secret").orElse("");
    return settings
        .get("client_id")
        .or(() ->
            settings
                .get("client_metadata_url")
                .filter(_ -> provider.promises("client_id_metadata_document_supported")))
        .map(id -> new Client(id, secret, configuredMethod(provider, secret)));
  }

  private String configuredMethod(Provider provider, String secret) {
    return settings
        .get(METHOD)
        .or(() -> settings.get("private_key_file").map(_ -> JWT))
        .orElseGet(() -> methodFor(provider, secret));
  }

  private static String methodFor(Provider provider, String secret) {
    if (secret.isEmpty()) {
      return NONE;
    }
    if (!provider.metadata().has(METHODS)) {
      return BASIC;
    }
    return firstSupported(provider, BASIC, POST, NONE);
  }

  private static String firstSupported(Provider provider, String... methods) {
    return Stream.of(methods)
        .filter(m -> provider.lists(METHODS, m))
        .findFirst()
        .orElse(methods[0]);
  }

  Client register(Provider provider, URI redirect, String scope) throws TransportException {
    String byHand =
        "Register a client there with a redirect URI of the form http://127.0.0.1:PORT/callback,"
            + " and set oauth.client_id, oauth.redirect_port and, if it has one,"
            + " oauth.client_secret.";
    if (!provider.metadata().has("registration_endpoint")) {
      throw AuthCode.OAUTH_REGISTRATION.failure(
          "The authorization server %s does not register clients by itself."
              .formatted(provider.issuer()),
          provider.promises("client_id_metadata_document_supported")
              ? byHand + " Or set oauth.client_metadata_url to a document that you host."
              : byHand);
    }
    WebResponse answer =
        web.fetch(
            WebRequest.json(
                "OAuth registration",
                provider.endpoint("registration_endpoint"),
                description(provider, redirect, scope)));
    String id = Json.text(answer.json(), "client_id");
    if (!answer.ok() || id.isEmpty()) {
      throw AuthCode.OAUTH_REGISTRATION.failure(
          "The authorization server %s gave no client id. It answered %s."
              .formatted(provider.issuer(), answer.describe()),
          byHand);
    }
    String secret = Json.text(answer.json(), "client_secret");
    String method = Json.text(answer.json(), METHOD);
    return new Client(
        id, secret, method.isEmpty() || secret.isEmpty() ? methodFor(provider, secret) : method);
  }

  private JsonNode description(Provider provider, URI redirect, String scope) {
    ObjectNode client =
        Json.object()
            .put("client_name", settings.get("client_name").orElse("Talaria"))
            .put("application_type", "native")
            .put(METHOD, firstSupported(provider, NONE, BASIC, POST));
    client.putArray("redirect_uris").add(redirect.toString());
    client.putArray("grant_types").add("authorization_code").add("refresh_token");
    client.putArray("response_types").add("code");
    return scope.isEmpty() ? client : client.put("scope", scope);
  }
}

package dev.talaria.config;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys that each host reads in an entry, and what each takes. */
public final class Keys {
  /** What a key takes. */
  public enum Type {
    TEXT,
    NUMBER,
    FLAG,
    /** A list of strings. */
    LIST,
    /** A map whose keys the user chooses. */
    MAP,
    /** A map of known keys, or a value of several types. */
    OTHER
  }

  private final Map<String, Type> types = new HashMap<>();

  private Keys() {}

  public static Keys of(Host host) {
    Keys keys =
        new Keys()
            .add(Type.TEXT, "command url description")
            .add(Type.LIST, "args")
            .add(Type.MAP, "env");
    Spelling spelling = Spelling.of(host);
    keys.add(Type.MAP, spelling.headers())
        .add(Type.TEXT, spelling.cwd())
        .add(Type.NUMBER, spelling.timeout() + " " + spelling.connectTimeout())
        .add(Type.LIST, spelling.include() + " " + spelling.exclude());
    return switch (host) {
      case HERMES, TALARIA -> keys.addHermes();
      case CLAUDE_DESKTOP -> keys.add(Type.TEXT, "type");
      case CLAUDE_CODE -> keys.add(Type.TEXT, "type headersHelper").add(Type.OTHER, "oauth");
      case CURSOR -> keys.add(Type.TEXT, "type envFile").add(Type.OTHER, "auth");
      case VSCODE ->
          keys.add(Type.TEXT, "type envFile version").add(Type.OTHER, "dev gallery oauth");
      case WINDSURF -> keys.add(Type.TEXT, "type serverUrl").add(Type.FLAG, "disabled");
      case GEMINI ->
          keys.add(Type.TEXT, "type httpUrl").add(Type.FLAG, "trust").add(Type.OTHER, "oauth");
      case CODEX ->
          keys.add(Type.TEXT, "bearer_token_env_var")
              .add(Type.FLAG, "enabled required")
              .add(Type.NUMBER, "startup_timeout_ms")
              .add(Type.LIST, "env_vars scopes")
              .add(Type.MAP, "env_http_headers");
      case ZED ->
          keys.add(Type.TEXT, "source")
              .add(Type.FLAG, "enabled remote")
              .add(Type.OTHER, "settings");
    };
  }

  private Keys addHermes() {
    return add(
            Type.TEXT,
            """
            transport protocol auth client_key trust env_file sampling.model sampling.log_level
            identity_header.name identity_header.value identity_header.value_from oauth.client_id
            oauth.client_secret oauth.scope oauth.flow oauth.redirect_host oauth.redirect_uri oauth.client_name
            oauth.client_metadata_url oauth.private_key_file oauth.signing_algorithm
            oauth.token_endpoint_auth_method oauth.issuer
            """)
        .add(
            Type.NUMBER,
            """
            keepalive_interval idle_timeout_seconds max_lifetime_seconds lifecycle.idle_timeout_seconds
            lifecycle.max_lifetime_seconds elicitation.timeout oauth.redirect_port sampling.timeout
            sampling.max_tokens_cap sampling.max_rpm sampling.max_tool_rounds
            """)
        .add(
            Type.FLAG,
            """
            enabled lazy skip_preflight strict_redirect_headers supports_parallel_tool_calls
            single_instance tools.resources tools.prompts elicitation.enabled sampling.enabled
            sampling.expose_client_tools
            """)
        .add(Type.LIST, "sampling.allowed_models")
        .add(
            Type.OTHER,
            "ssl_verify client_cert tools sampling elicitation lifecycle oauth identity_header");
  }

  private Keys add(Type type, String names) {
    Arrays.stream(names.split("\\s+", -1))
        .filter(name -> !name.isEmpty())
        .forEach(name -> types.put(name, type));
    return this;
  }

  /** The type of a dotted key, if the host reads it. */
  public Optional<Type> type(String key) {
    return Optional.ofNullable(types.get(key));
  }

  /** The known keys that start with a prefix such as {@code sampling.}, without it. */
  List<String> below(String prefix) {
    return types.keySet().stream()
        .filter(key -> key.startsWith(prefix) && key.indexOf('.', prefix.length()) < 0)
        .map(key -> key.substring(prefix.length()))
        .toList();
  }
}

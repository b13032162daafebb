package dev.talaria.input;

import dev.talaria.json.Json;
import dev.talaria.store.Environment;
import dev.talaria.store.FileProblem;
import dev.talaria.store.JsonStore;
import dev.talaria.transport.web.Origin;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * An OpenAI-compatible endpoint. Its key is not part of it, so it can be stored.
 *
 * @param url the base URL, such as {@code http://localhost:11434/v1}
 * @param model empty to follow the server's hint
 * @param keyVariable the environment variable that holds the key; empty for none
 */
public record ModelEndpoint(URI url, String model, String keyVariable) {
  private static final String PATH = "/chat/completions";
  private static final int VERSION = 1;

  /** Checks what a person typed. */
  public static ModelEndpoint of(String url, String model, String keyVariable)
      throws EndpointException {
    URI parsed =
        Origin.parse(url.strip())
            .orElseThrow(() ->
                new EndpointException(
                    "The endpoint must be an http or https URL, such as http://localhost:11434/v1."));
    if (parsed.getRawUserInfo() != null) {
      throw new EndpointException(
          "The endpoint's URL cannot hold a password. Give the key by its variable.");
    }
    if (!keyVariable.strip().matches("([A-Za-z_]\\w*)?")) {
      throw new EndpointException(
          "Give the name of the variable that holds the key, such as OPENAI_API_KEY, and not the key.");
    }
    return new ModelEndpoint(parsed, model.strip(), keyVariable.strip());
  }

  /** The endpoint that was saved last. */
  public static Optional<ModelEndpoint> saved(Environment environment) throws FileProblem {
    JsonNode stored = new JsonStore(file(environment), VERSION).read();
    if (!stored.has("url")) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          of(
              Json.text(stored, "url"),
              Json.text(stored, "model"),
              Json.text(stored, "keyVariable")));
    } catch (EndpointException e) {
      throw new FileProblem(file(environment), 0, e.getMessage());
    }
  }

  public void save(Environment environment) throws FileProblem {
    new JsonStore(file(environment), VERSION)
        .update(stored ->
            stored.put("url", url.toString()).put("model", model).put("keyVariable", keyVariable));
  }

  private static Path file(Environment environment) {
    return environment.talariaHome().resolve("sampling.json");
  }

  /** The key in the named variable; empty if none is named. */
  public String key(Environment environment) throws EndpointException {
    return keyVariable.isEmpty()
        ? ""
        : environment
            .get(keyVariable)
            .orElseThrow(() ->
                new EndpointException(
                    keyVariable + " is not set, and should hold the endpoint's key."));
  }

  /** Where requests go. A URL that already ends in the path is taken as it is. */
  URI completions() {
    String path = url.getRawPath().replaceFirst("/+$", "");
    return URI.create(
        url.getScheme()
            + "://"
            + url.getRawAuthority()
            + (path.endsWith(PATH) ? path : path + PATH)
            + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()));
  }
}

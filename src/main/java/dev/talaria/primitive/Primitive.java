package dev.talaria.primitive;

import dev.talaria.form.Schema;
import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import dev.talaria.protocol.Revision;
import dev.talaria.session.Call;
import dev.talaria.session.Listing;
import dev.talaria.session.NoAnswer;
import dev.talaria.session.ServerInfo;
import dev.talaria.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A resource, a template or a prompt, as its server listed it. */
public sealed interface Primitive {
  static Primitive of(Listing listing, JsonNode item) {
    return switch (listing) {
      case RESOURCES -> new Resource(item);
      case TEMPLATES -> new Template(item);
      case PROMPTS -> new Prompt(item);
      case TOOLS, TASKS -> throw new IllegalArgumentException(listing.method());
    };
  }

  JsonNode json();

  /** What a request names it by: its URI, its template or its name. */
  String key();

  /** Its arguments, as a form. */
  Schema schema();

  /** Reads it or gets it. */
  Call request(Session session, JsonNode arguments);

  /** How {@code completion/complete} refers to it. */
  JsonNode reference();

  /** The name that is meant for people. */
  default String label() {
    return Stream.of("title", "name")
        .map(key -> Json.text(json(), key))
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElseGet(this::key);
  }

  default String description() {
    return Json.text(json(), "description");
  }

  /** The URI that these arguments lead to; empty for a prompt. */
  Optional<String> uri(JsonNode arguments);

  /**
   * The values that the server proposes for an argument. It blocks, and is empty if it has none.
   */
  default List<String> complete(Session session, String argument, String typed, JsonNode others)
      throws NoAnswer {
    Optional<ServerInfo> server = session.server();
    // The first revision has completion, but no capability to declare it with.
    if (server
        .filter(info -> info.declares("completions") || info.revision() == Revision.V2024_11_05)
        .isEmpty()) {
      return List.of();
    }
    ObjectNode params = Json.object().set("ref", reference());
    params.putObject("argument").put("name", argument).put("value", typed);
    ObjectNode known = Json.object();
    others
        .propertyStream()
        .filter(other -> other.getValue().isString() && !other.getKey().equals(argument))
        .forEach(other -> known.set(other.getKey(), other.getValue()));
    if (!known.isEmpty() && server.get().revision().atLeast(Revision.V2025_06_18)) {
      params.putObject("context").set("arguments", known);
    }
    JsonNode completion =
        session.request(Methods.COMPLETE, params).await().result().path("completion");
    return Json.items(completion.path("values")).stream().map(Json::text).toList();
  }

  private static Call read(Session session, String uri) {
    return session.request(Methods.READ_RESOURCE, Json.object().put("uri", uri));
  }

  private static Schema form(ObjectNode properties, Stream<String> required) {
    return Schema.of(
        Json.object()
            .put("type", "object")
            .put("additionalProperties", false)
            .set("properties", properties)
            .set("required", Json.array(required.distinct().toList())));
  }

  /** A resource with a fixed URI. */
  record Resource(JsonNode json) implements Primitive {
    /** One that need not be listed, such as the target of a link. */
    public static Resource at(String uri) {
      return new Resource(Json.object().put("uri", uri));
    }

    @Override
    public String key() {
      return Json.text(json, "uri");
    }

    @Override
    public Schema schema() {
      return form(Json.object(), Stream.empty());
    }

    @Override
    public Optional<String> uri(JsonNode arguments) {
      return Optional.of(key());
    }

    @Override
    public Call request(Session session, JsonNode arguments) {
      return read(session, key());
    }

    @Override
    public JsonNode reference() {
      return Json.object().put("type", "ref/resource").put("uri", key());
    }
  }

  /** A family of resources, whose variables are the fields of a form. */
  record Template(JsonNode json) implements Primitive {
    public static Template of(String uriTemplate) {
      return new Template(Json.object().put("uriTemplate", uriTemplate));
    }

    @Override
    public String key() {
      return Json.text(json, "uriTemplate");
    }

    public UriTemplate template() {
      return new UriTemplate(key());
    }

    @Override
    public Schema schema() {
      List<UriTemplate.Variable> variables = template().variables();
      ObjectNode properties = Json.object();
      for (UriTemplate.Variable variable : variables) {
        properties.set(
            variable.name(),
            Json.literal(
                variable.exploded()
                    ? "{\"anyOf\": [{\"type\": \"array\", \"items\": {\"type\": \"string\"}}, {\"type\": \"object\", \"additionalProperties\": {\"type\": \"string\"}}, {\"type\": \"string\"}]}"
                    : "{\"type\": \"string\"}"));
      }
      return form(
          properties,
          variables.stream()
              .filter(variable -> !variable.optional())
              .map(UriTemplate.Variable::name));
    }

    @Override
    public Optional<String> uri(JsonNode arguments) {
      return Optional.of(template().expand(arguments));
    }

    @Override
    public Call request(Session session, JsonNode arguments) {
      return read(session, template().expand(arguments));
    }

    @Override
    public JsonNode reference() {
      return Json.object().put("type", "ref/resource").put("uri", key());
    }
  }

  /** A prompt, whose arguments are all text. */
  record Prompt(JsonNode json) implements Primitive {
    @Override
    public String key() {
      return Json.text(json, "name");
    }

    @Override
    public Schema schema() {
      List<JsonNode> arguments = Json.items(json.path("arguments"));
      ObjectNode properties = Json.object();
      for (JsonNode argument : arguments) {
        ObjectNode field = properties.putObject(Json.text(argument, "name")).put("type", "string");
        Stream.of("title", "description")
            .filter(argument::hasNonNull)
            .forEach(key -> field.put(key, Json.text(argument, key)));
      }
      return form(
          properties,
          arguments.stream()
              .filter(argument -> Json.isTrue(argument.path("required")))
              .map(argument -> Json.text(argument, "name")));
    }

    @Override
    public Optional<String> uri(JsonNode arguments) {
      return Optional.empty();
    }

    @Override
    public Call request(Session session, JsonNode arguments) {
      return session.request(
          Methods.GET_PROMPT, Json.object().put("name", key()).set("arguments", arguments));
    }

    @Override
    public JsonNode reference() {
      return Json.object().put("type", "ref/prompt").put("name", key());
    }
  }
}

package dev.talaria.input;

import dev.talaria.form.Problem;
import dev.talaria.form.Schema;
import dev.talaria.json.Json;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** An elicitation that asks for a form to be filled in. */
public final class FormQuestion extends Question {
  private final Schema schema;

  FormQuestion(String server, JsonNode params, Duration timeout) {
    super(server, params, timeout);
    schema = Schema.of(params.path("requestedSchema"));
  }

  public Schema schema() {
    return schema;
  }

  /** The result that sends this content, and the default of each field that it leaves out. */
  public JsonNode accept(JsonNode content) {
    return Consent.ACCEPT
        .result()
        .set("content", schema.withDefaults(content.isMissingNode() ? Json.object() : content));
  }

  @Override
  public List<String> objections(JsonNode result) {
    return Json.text(result, "action").equals(Consent.ACCEPT.action())
        ? schema.validate(result.path("content")).stream().map(Problem::toString).toList()
        : Consent.objections(result);
  }
}

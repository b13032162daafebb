package dev.talaria.form;

import dev.talaria.json.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What has been entered in a field, before the schema gives it a type. Drafts are immutable. */
public sealed interface Draft {
  Draft UNSET = new Unset();
  Draft NULL = new Raw("null");

  /** Nothing: the field is not sent. */
  record Unset() implements Draft {}

  /** Text as a person typed it. */
  record Text(String text) implements Draft {}

  /** JSON text, which is sent whatever the field's type. */
  record Raw(String json) implements Draft {}

  /** An object, entered property by property. */
  record Members(List<Member> members) implements Draft {}

  /** An array, entered item by item. */
  record Items(List<Draft> items) implements Draft {}

  /** An entry for which the shape, one branch of a union, has been picked. */
  record As(Shape shape, Draft entry) implements Draft {}

  /** One property of {@link Members}. */
  record Member(String name, Draft draft) {}

  static Draft exactly(JsonNode value) {
    return new Raw(Json.pretty(value));
  }
}

package dev.talaria.session;

import dev.talaria.json.Json;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * All pages of a listing, each item as the server sent it.
 *
 * @param error the JSON-RPC error that a page got
 * @param failure why the listing stopped short, if not for such an error
 */
public record Listed(List<JsonNode> items, Optional<Answer> error, Optional<NoAnswer> failure) {
  public boolean complete() {
    return error.isEmpty() && failure.isEmpty();
  }

  /** Why the items may not be all, in words. */
  public Optional<String> problem() {
    return error.map(Answer::errorText).or(() -> failure.map(NoAnswer::getMessage));
  }

  /** The first item of a name. */
  public Optional<JsonNode> named(String name) {
    return items.stream().filter(item -> Json.text(item, "name").equals(name)).findFirst();
  }
}

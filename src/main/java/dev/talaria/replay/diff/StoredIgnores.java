package dev.talaria.replay.diff;

import dev.talaria.json.Json;
import dev.talaria.store.Environment;
import dev.talaria.store.FileProblem;
import dev.talaria.store.JsonStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The ignores that the window and the command line share, in {@code ignores.json}. */
public final class StoredIgnores {
  private final Path file;
  private final JsonStore store;

  public StoredIgnores(Environment environment) {
    file = environment.talariaHome().resolve("ignores.json");
    store = new JsonStore(file, 1);
  }

  public List<Ignore> all() throws FileProblem {
    List<Ignore> ignores = new ArrayList<>();
    for (JsonNode entry : Json.items(store.read().path("ignores"))) {
      try {
        ignores.add(
            new Ignore(Json.text(entry, "request"), PathPattern.parse(Json.text(entry, "path"))));
      } catch (IllegalArgumentException e) {
        throw new FileProblem(file, 0, String.valueOf(e.getMessage()));
      }
    }
    return List.copyOf(ignores);
  }

  public void add(Ignore ignore) throws FileProblem {
    store.update(content -> without(content, ignore).add(entry(ignore)));
  }

  public void remove(Ignore ignore) throws FileProblem {
    store.update(content -> without(content, ignore));
  }

  private static ArrayNode without(ObjectNode content, Ignore ignore) {
    List<JsonNode> entries = Json.items(content.path("ignores"));
    ArrayNode kept = content.putArray("ignores");
    entries.stream()
        .filter(entry ->
            !Json.text(entry, "request").equals(ignore.request())
                || !Json.text(entry, "path").equals(ignore.path().toString()))
        .forEach(kept::add);
    return kept;
  }

  private static ObjectNode entry(Ignore ignore) {
    return Json.object().put("request", ignore.request()).put("path", ignore.path().toString());
  }
}

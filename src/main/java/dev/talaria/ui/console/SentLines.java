package dev.talaria.ui.console;

import dev.talaria.json.Json;
import dev.talaria.store.Environment;
import dev.talaria.store.FileProblem;
import dev.talaria.store.JsonStore;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What was last sent to a server from the console, newest first. It reads and writes the disk. */
final class SentLines {
  private static final int VERSION = 1;
  private static final int KEPT = 25;
  private static final int LONGEST = 20_000;

  private final JsonStore store;
  private final String server;

  SentLines(Environment environment, String server) {
    store = new JsonStore(environment.talariaHome().resolve("console.json"), VERSION);
    this.server = server;
  }

  List<String> read() throws FileProblem {
    return of(store.read()).toList();
  }

  /** The text must have its secrets masked. A very long one is left to the recording. */
  void add(String text) throws FileProblem {
    if (text.length() <= LONGEST) {
      store.update(content -> {
        List<String> lines =
            Stream.concat(Stream.of(text), of(content)).distinct().limit(KEPT).toList();
        Json.objectIn(content, "servers").set(server, Json.array(lines));
      });
    }
  }

  private Stream<String> of(JsonNode content) {
    return Json.items(content.path("servers").path(server)).stream().map(Json::text);
  }
}

package dev.talaria.serve.sdk;

import dev.talaria.json.Json;
import dev.talaria.store.Bundled;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Definitions of tools and prompts, kept by name in a JSON file beside their code. */
public final class Definitions {
  private final JsonNode byName;

  public Definitions(Class<?> beside, String file) {
    byName = Json.literal(Bundled.text(beside, file));
  }

  public JsonNode get(String name) {
    return Json.object().put("name", name).setAll((ObjectNode) byName.required(name));
  }

  /** A tool that answers at once. */
  public OfferedTool quick(String name, OfferedTool.Handler handler) {
    return new OfferedTool(get(name), false, handler);
  }

  /** A tool that may wait for time, a person or another server. */
  public OfferedTool waiting(String name, OfferedTool.Handler handler) {
    return new OfferedTool(get(name), true, handler);
  }
}

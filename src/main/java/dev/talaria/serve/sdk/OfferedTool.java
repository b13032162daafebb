package dev.talaria.serve.sdk;

import dev.talaria.json.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A tool: its definition as the protocol spells it, and its code.
 *
 * @param waits whether it may take long. Such a tool runs beside later requests and is interrupted
 *     on cancellation; the others run in the order in which they were asked for.
 */
public record OfferedTool(JsonNode definition, boolean waits, Handler handler) {
  /** Turns a call into a result made by {@link Results}. */
  public interface Handler {
    ObjectNode call(ToolCall call) throws ToolFailure, InterruptedException;
  }

  public String name() {
    return Json.text(definition, "name");
  }

  ObjectNode run(ToolCall call) {
    try {
      return handler.call(call);
    } catch (ToolFailure e) {
      return Results.error(e.reason());
    } catch (InterruptedException e) {
      return Results.error(name() + " was stopped before it finished.");
    }
  }
}

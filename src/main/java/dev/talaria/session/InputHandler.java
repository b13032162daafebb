package dev.talaria.session;

import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Answers a server's sampling and elicitation requests, whether they come as requests of their own
 * or inside an {@code input_required} result.
 */
@FunctionalInterface
public interface InputHandler {

  /** For when nobody can be asked. */
  InputHandler DECLINE =
      (method, _) -> {
        if (method.equals(Methods.ELICIT)) {
          return Json.object().put("action", "decline");
        }
        throw new Refusal(Refusal.BY_USER, "Nobody is here to answer a sampling request");
      };

  /**
   * Returns the result. It runs on a thread of its own and may block, while the connection's
   * timeouts stand still. It is interrupted when the request is withdrawn or the connection ends.
   */
  JsonNode answer(String method, JsonNode params) throws Refusal, InterruptedException;

  /** A request has failed until the user has visited these URL elicitations. It must not block. */
  default void pagesRequired(List<JsonNode> elicitations) {}

  /** The server says that what it wanted of a URL elicitation is done. It must not block. */
  default void pageCompleted(String elicitationId) {}
}

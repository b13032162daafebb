package dev.talaria.input;

import dev.talaria.session.Refusal;
import tools.jackson.databind.JsonNode;

/** Whoever answers the questions that {@link Inputs} lets through. */
public interface Responder {
  /** Returns the result. It may block, and is interrupted when the answer is no longer wanted. */
  JsonNode respond(Question question) throws Refusal, InterruptedException;

  /** Hears, in a sentence, what became of a request without this responder's doing. */
  void tell(String server, String news);

  /** Shows a page that must be visited before a call can succeed. It must not block. */
  void require(PageQuestion page);
}

package dev.talaria.serve.sdk;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** A prompt, with completion for its arguments. */
public interface OfferedPrompt {
  JsonNode definition();

  /** The result of {@code prompts/get}; a failure becomes an invalid-params error. */
  JsonNode get(JsonNode arguments) throws ToolFailure;

  List<String> complete(String argument, String typed);
}

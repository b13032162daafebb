package dev.talaria.cli;

import dev.talaria.json.Json;
import dev.talaria.session.Listing;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

/** {@code talaria prompts}. */
@Command(name = "prompts", description = "List a server's prompts.")
final class PromptsCommand extends ListingCommand {
  PromptsCommand() {
    super(Listing.PROMPTS);
  }

  @Override
  String title(JsonNode prompt) {
    Map<String, Boolean> required = arguments(prompt);
    return signature(
        prompt, required.keySet().stream(), name -> required.getOrDefault(name, false));
  }

  /** A prompt's arguments, each with whether it is required. */
  static Map<String, Boolean> arguments(JsonNode prompt) {
    Map<String, Boolean> required = new LinkedHashMap<>();
    Json.items(prompt.path("arguments"))
        .forEach(argument ->
            required.put(Json.text(argument, "name"), Json.isTrue(argument.path("required"))));
    return required;
  }
}

package dev.talaria.cli;

import dev.talaria.json.Json;
import dev.talaria.session.Listing;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

/** {@code talaria resources}. */
@Command(name = "resources", description = "List a server's resources and resource templates.")
final class ResourcesCommand extends ListingCommand {
  ResourcesCommand() {
    super(Listing.RESOURCES, Listing.TEMPLATES);
  }

  @Override
  String title(JsonNode resource) {
    return Json.text(resource, resource.has("uri") ? "uri" : "uriTemplate");
  }
}

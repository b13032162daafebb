package dev.talaria.ui.overview;

import dev.talaria.json.Json;
import dev.talaria.session.Listing;
import dev.talaria.ui.base.Facts;
import dev.talaria.ui.model.ServerModel;
import dev.talaria.ui.viewer.Glyphs;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names that a recorded server listed. A live server has a tab for each list instead. */
final class RecordedListsSection extends Section {
  private static final int LONGEST = 2000;

  private final ServerModel server;

  RecordedListsSection(ServerModel server) {
    super("Listed");
    this.server = server;
    if (server.isRecording()) {
      Stream.of(Listing.TOOLS, Listing.RESOURCES, Listing.PROMPTS)
          .forEach(listing -> server.listing(listing).subscribe(_ -> show()));
    }
  }

  private void show() {
    Facts facts =
        new Facts()
            .code("Tools", names(Listing.TOOLS))
            .code("Resources", names(Listing.RESOURCES))
            .code("Prompts", names(Listing.PROMPTS));
    if (!facts.getChildren().isEmpty()) {
      setContent(facts);
    }
  }

  private String names(Listing listing) {
    return Glyphs.line(
        server.items(listing).stream()
            .limit(LONGEST)
            .map(item -> Json.text(item, "name"))
            .collect(Collectors.joining(", ")),
        LONGEST);
  }
}

package dev.talaria.ui.overview;

import dev.talaria.json.Json;
import dev.talaria.session.ServerInfo;
import dev.talaria.ui.base.Badge;
import dev.talaria.ui.base.Facts;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.SelectableText;
import dev.talaria.ui.base.Sheet;
import dev.talaria.ui.base.Tone;
import dev.talaria.ui.model.ServerModel;
import dev.talaria.ui.viewer.Glyphs;
import dev.talaria.ui.viewer.JsonTree;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.layout.FlowPane;
import tools.jackson.databind.JsonNode;

/** What the server says it is and can do. */
final class IdentitySection extends Section {
  private static final int MOST_CAPABILITIES = 24;

  IdentitySection(ServerModel server) {
    super("Server");
    Runnable show =
        () ->
            setContent(server.info().map(IdentitySection::facts).orElseGet(() -> unknown(server)));
    server.recordingProperty().subscribe((_, _) -> show.run());
    server.entryProperty().subscribe((_, _) -> show.run());
    server.infoProperty().subscribe(_ -> show.run());
  }

  private static Node unknown(ServerModel server) {
    if (server.entry().filter(entry -> !entry.definition().isComplete()).isPresent()) {
      return new SelectableText("Give its entry a command or a URL: ⋯, then Edit.", "muted");
    }
    return new SelectableText(
        server.recording().isPresent()
            ? "The server has not introduced itself."
            : Nodes.keyName(
                "Connect (Shortcut+R) to see its name, its capabilities and its tools."),
        "muted");
  }

  private static Node facts(ServerInfo info) {
    JsonNode identity = info.identity();
    String era = info.revision().stateless() ? "stateless, with no handshake" : "with a handshake";
    return new Facts()
        .text("Name", line(identity, "name"))
        .text("Title", line(identity, "title"))
        .text("Version", line(identity, "version"))
        .text("Description", line(identity, "description"))
        .text("Website", line(identity, "websiteUrl"))
        .text("Protocol", info.revision().label() + " (" + era + ") over " + info.transport())
        .node("Capabilities", capabilities(info.capabilities()));
  }

  private static String line(JsonNode identity, String key) {
    return Glyphs.line(Json.text(identity, key), 500);
  }

  private static Node capabilities(JsonNode declared) {
    FlowPane badges = new FlowPane(5, 5);
    declared.properties().stream()
        .limit(MOST_CAPABILITIES)
        .map(each ->
            new Badge(Glyphs.line(each.getKey() + features(each.getValue()), 48), Tone.NEUTRAL))
        .forEach(badges.getChildren()::add);
    badges
        .getChildren()
        .add(
            Nodes.link(
                declared.isEmpty() ? "None declared" : "JSON", () -> showJson(badges, declared)));
    return badges;
  }

  private static String features(JsonNode capability) {
    List<String> features =
        capability.properties().stream()
            .filter(each -> each.getValue().isObject() || Json.isTrue(each.getValue()))
            .map(Map.Entry::getKey)
            .toList();
    return features.isEmpty() ? "" : ": " + String.join(", ", features);
  }

  private static void showJson(Node inWindow, JsonNode declared) {
    Sheet sheet = new Sheet("Capabilities", new JsonTree(declared)).size(620, 480);
    sheet.primary("Close", sheet::close);
    sheet.show(inWindow);
  }
}

package dev.talaria.config;

import dev.talaria.config.syntax.KeyPaths;
import dev.talaria.config.syntax.Node;
import dev.talaria.config.syntax.Source;
import dev.talaria.store.Environment;
import dev.talaria.store.FileProblem;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Where an entry is written.
 *
 * @param section the path to the map of servers that holds it
 * @param offElsewhere whether another file of its host turns it off
 */
public record Provenance(
    Document document, List<String> section, Node.Member member, boolean offElsewhere) {
  static final String GEMINI_SWITCHES = "mcp-server-enablement.json";

  /** The path to the entry itself. */
  public List<String> path() {
    return KeyPaths.plus(section, member.key());
  }

  /** The project that Claude Code's main file keeps this entry for. */
  Optional<String> project() {
    return section.size() == 3 ? Optional.of(section.get(1)) : Optional.empty();
  }

  String qualifier() {
    String qualifier = document.location().qualifier();
    return project()
        .map(folder -> qualifier + "/" + folder.replaceFirst("^/", ""))
        .orElse(qualifier);
  }

  /** Whether a list of names elsewhere in the file turns the entry off. */
  boolean switchedOff(Environment environment) {
    Node root = document.root();
    Node allowed = root.get("mcp", "allowed");
    return switch (document.host()) {
      case GEMINI ->
          offElsewhere
              || names(root.get("mcp", "excluded"))
              || (!allowed.items().isEmpty() && !names(allowed));
      case CLAUDE_CODE ->
          names(
              root.get(
                  "projects",
                  project().orElse(environment.workingFolder().toString()),
                  "disabledMcpServers"));
      default -> false;
    };
  }

  /** The names, in lower case, that {@code gemini mcp disable} has turned off. */
  static Set<String> switchedOffBeside(Document document, Environment environment) {
    if (document.host() != Host.GEMINI) {
      return Set.of();
    }
    Path file = new Locations(environment).of(Host.GEMINI).file().resolveSibling(GEMINI_SWITCHES);
    try {
      return document.format().read(Source.read(file, environment)).distinct().stream()
          .filter(server -> !server.value().get("enabled").flag().orElse(true))
          .map(Node.Member::key)
          .collect(Collectors.toSet());
    } catch (FileProblem e) {
      return Set.of();
    }
  }

  private boolean names(Node list) {
    return list.strings().stream().anyMatch(member.key()::equalsIgnoreCase);
  }
}

package dev.talaria.config;

import dev.talaria.config.syntax.Node;
import dev.talaria.store.Environment;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where an entry is written.
 *
 * @param section the path to the map of servers that holds it
 */
public record Origin(Document document, List<String> section, Node.Member member) {

  /** The path to the entry itself. */
  public List<String> path() {
    return Stream.concat(section.stream(), Stream.of(member.key())).toList();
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
          names(root.get("mcp", "excluded")) || (!allowed.items().isEmpty() && !names(allowed));
      case CLAUDE_CODE ->
          names(
              root.get(
                  "projects",
                  project().orElse(environment.workingFolder().toString()),
                  "disabledMcpServers"));
      default -> false;
    };
  }

  private boolean names(Node list) {
    return list.strings().contains(member.key());
  }
}

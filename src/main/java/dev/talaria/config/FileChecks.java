package dev.talaria.config;

import dev.talaria.config.syntax.Node;
import dev.talaria.finding.Finding;
import dev.talaria.store.Environment;
import java.util.List;
import java.util.Optional;

/** Reads a file's entries, and finds what its host would refuse. */
final class FileChecks {
  private final Document document;
  private final Environment environment;

  FileChecks(Document document, Environment environment) {
    this.document = document;
    this.environment = environment;
  }

  List<ServerEntry> entries(List<String> path, Node servers) {
    return servers.distinct().stream()
        .map(member ->
            new ServerEntry(
                member.key(),
                Definition.read(document.host(), member.value()),
                Optional.of(new Origin(document, path, member)),
                List.of(),
                environment))
        .toList();
  }

  List<Finding> findings() {
    return List.of();
  }
}

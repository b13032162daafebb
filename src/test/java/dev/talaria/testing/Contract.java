package dev.talaria.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * A file of promises to scripts, in {@code src/test/resources/contract}. A release may add to one,
 * and may neither change nor remove what it says.
 */
public final class Contract {
  private static final String FINDING =
      "{code: string, evidence: [{event: number, text: string}], fix: string, message: string, server: string, severity: string}";

  private final String name;
  private final List<String> lines;

  public Contract(String name) throws IOException {
    this.name = name;
    lines =
        Files.readAllLines(Path.of("src", "test", "resources", "contract", name)).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
  }

  /** The lines that are not indented, each of which says what to run. */
  public List<String> headings() {
    return lines.stream().filter(line -> !line.startsWith(" ")).toList();
  }

  /** Compares the promises with what was seen, which is left in {@code target} to be compared. */
  public void holds(List<String> seen) throws IOException {
    Path copy = Files.write(Path.of("target", "seen-" + name), seen);
    assertThat(seen).as("%s against the contract", copy).containsExactlyElementsOf(lines);
  }

  /** A document's keys and types. The values of the opaque keys are a server's own. */
  public static String shape(JsonNode node, Set<String> opaque) {
    if (node.isObject()) {
      return node.propertyStream()
          .map(member ->
              member.getKey()
                  + ": "
                  + (opaque.contains(member.getKey()) ? "any" : shape(member.getValue(), opaque)))
          .sorted()
          .collect(Collectors.joining(", ", "{", "}"))
          .replace(FINDING, "FINDING");
    }
    if (node.isArray()) {
      return node.valueStream()
          .map(item -> shape(item, opaque))
          .distinct()
          .sorted()
          .collect(Collectors.joining(" | ", "[", "]"));
    }
    return node.getNodeType().name().toLowerCase(Locale.ROOT);
  }
}

package dev.talaria.serve.sdk;

import java.util.List;
import java.util.Optional;

/**
 * All that a server offers, in no era's terms.
 *
 * @param logs whether its tools send log messages
 */
public record Offer(
    String name,
    String title,
    String instructions,
    List<OfferedTool> tools,
    Optional<OfferedResources> resources,
    List<OfferedPrompt> prompts,
    boolean logs) {

  Optional<OfferedTool> tool(String toolName) {
    return tools.stream().filter(tool -> tool.name().equals(toolName)).findFirst();
  }
}

package dev.talaria.cli;

import dev.talaria.json.Json;
import dev.talaria.store.FileProblem;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Prints the result of a tool, a resource or a prompt for a person, and any other as JSON. */
final class ResultPrinter {
  private final Consumer<String> out;
  private final BinaryParts binaries;

  ResultPrinter(Consumer<String> out, BinaryParts binaries) {
    this.out = out;
    this.binaries = binaries;
  }

  void print(JsonNode result) throws FileProblem {
    if (result.path("content").isArray()) {
      toolResult(result);
    } else if (result.path("contents").isArray()) {
      for (JsonNode resource : result.path("contents")) {
        resource(resource);
      }
    } else if (result.path("messages").isArray()) {
      for (JsonNode message : result.path("messages")) {
        out.accept("[" + Json.text(message, "role") + "]");
        block(message.path("content"));
      }
    } else if (!result.isMissingNode()) {
      out.accept(Json.pretty(result));
    }
  }

  /** Text blocks repeat the structured content by convention, so it is printed only without any. */
  private void toolResult(JsonNode result) throws FileProblem {
    List<JsonNode> blocks = Json.items(result.path("content"));
    for (JsonNode block : blocks) {
      block(block);
    }
    JsonNode structured = result.path("structuredContent");
    if (!structured.isMissingNode()
        && blocks.stream().noneMatch(block -> repeats(block, structured))) {
      out.accept(Json.pretty(structured));
    }
  }

  private static boolean repeats(JsonNode block, JsonNode structured) {
    JsonNode text = block.path("text");
    JsonNode parsed = Json.tryParse(Json.text(text)).orElse(text);
    JsonNode only = structured.size() == 1 ? structured.values().iterator().next() : structured;
    return text.isString()
        && (Json.same(parsed, structured) || Json.same(parsed, only) || text.equals(only));
  }

  private void block(JsonNode block) throws FileProblem {
    String type = Json.text(block, "type");
    switch (type) {
      case "text" -> out.accept(Json.text(block, "text"));
      case "image", "audio" ->
          out.accept(binaries.take(type, Json.text(block, "mimeType"), Json.text(block, "data")));
      case "resource_link" ->
          out.accept("[link " + Json.text(block, "name") + ": " + Json.text(block, "uri") + "]");
      case "resource" -> {
        out.accept("[resource " + Json.text(block.path("resource"), "uri") + "]");
        resource(block.path("resource"));
      }
      default -> out.accept(Json.pretty(block));
    }
  }

  private void resource(JsonNode resource) throws FileProblem {
    out.accept(
        resource.has("blob")
            ? binaries.take("blob", Json.text(resource, "mimeType"), Json.text(resource, "blob"))
            : Json.text(resource, "text"));
  }
}

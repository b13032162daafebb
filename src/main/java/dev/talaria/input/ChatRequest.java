package dev.talaria.input;

import dev.talaria.json.Json;
import dev.talaria.text.Units;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a sampling request as a request for a chat completion. */
final class ChatRequest {
  private ChatRequest() {}

  static ObjectNode of(SamplingQuestion question, String model) throws EndpointException {
    ObjectNode request = Json.object().put("model", model);
    ArrayNode messages = request.putArray("messages");
    if (!question.systemPrompt().isEmpty()) {
      messages.addObject().put("role", "system").put("content", question.systemPrompt());
    }
    for (JsonNode message : question.messages()) {
      add(message, messages);
    }
    request.put("max_tokens", question.maxTokens());
    JsonNode params = question.params();
    if (params.path("temperature").isNumber()) {
      request.set("temperature", params.path("temperature"));
    }
    if (!Json.items(params.path("stopSequences")).isEmpty()) {
      request.set("stop", params.path("stopSequences"));
    }
    if (!question.tools().isEmpty()) {
      request
          .putArray("tools")
          .addAll(question.tools().stream().map(ChatRequest::function).toList());
      request.put("tool_choice", question.toolChoice());
    }
    return request;
  }

  private static JsonNode function(JsonNode tool) {
    ObjectNode function = Json.object().put("name", Json.text(tool, "name"));
    if (tool.has("description")) {
      function.put("description", Json.text(tool, "description"));
    }
    if (tool.path("inputSchema").isObject()) {
      function.set("parameters", tool.path("inputSchema"));
    }
    return Json.object().put("type", "function").set("function", function);
  }

  private static void add(JsonNode message, ArrayNode messages) throws EndpointException {
    List<JsonNode> results = Blocks.ofType(message, Blocks.TOOL_RESULT);
    if (!results.isEmpty()) {
      addResults(results, messages);
      return;
    }
    ObjectNode added = messages.addObject().put("role", Json.text(message, "role"));
    List<JsonNode> uses = Blocks.toolUses(message);
    List<JsonNode> said =
        Blocks.of(message).stream().filter(block -> !uses.contains(block)).toList();
    if (said.isEmpty() && !uses.isEmpty()) {
      added.putNull("content");
    } else if (said.size() == Blocks.ofType(message, Blocks.TEXT).size()) {
      added.put("content", Blocks.text(message));
    } else {
      added.set("content", parts(said));
    }
    if (!uses.isEmpty()) {
      added.putArray("tool_calls").addAll(uses.stream().map(ChatRequest::call).toList());
    }
  }

  private static JsonNode call(JsonNode use) {
    ObjectNode call = Json.object().put("id", Json.text(use, "id")).put("type", "function");
    call.putObject("function")
        .put("name", Json.text(use, "name"))
        .put("arguments", use.has("input") ? Json.write(use.path("input")) : "{}");
    return call;
  }

  /** A tool's message holds only text there, so its pictures and sounds follow as the user's. */
  private static void addResults(List<JsonNode> results, ArrayNode messages)
      throws EndpointException {
    List<JsonNode> media = new ArrayList<>();
    for (JsonNode result : results) {
      String text =
          Blocks.of(result).isEmpty()
              ? Json.text(result, "structuredContent")
              : Blocks.describeAll(result);
      messages
          .addObject()
          .put("role", "tool")
          .put("tool_call_id", Json.text(result, "toolUseId"))
          .put("content", Json.isTrue(result.path("isError")) ? "Error: " + text : text);
      media.addAll(Blocks.ofType(result, "image"));
      media.addAll(Blocks.ofType(result, "audio"));
    }
    if (!media.isEmpty()) {
      messages.addObject().put("role", "user").set("content", parts(media));
    }
  }

  private static ArrayNode parts(List<JsonNode> blocks) throws EndpointException {
    ArrayNode parts = Json.array();
    for (JsonNode block : blocks) {
      String type = Json.text(block, "mimeType");
      String data = Json.text(block, "data");
      switch (Json.text(block, "type")) {
        case Blocks.TEXT ->
            parts.addObject().put("type", "text").put("text", Json.text(block, "text"));
        case "image" ->
            parts
                .addObject()
                .put("type", "image_url")
                .putObject("image_url")
                .put("url", "data:" + type + ";base64," + data);
        case "audio" ->
            parts
                .addObject()
                .put("type", "input_audio")
                .putObject("input_audio")
                .put("data", data)
                .put("format", audioFormat(type));
        default ->
            throw new EndpointException(
                "Content of type \""
                    + Units.shorten(Json.text(block, "type"), 40)
                    + "\" cannot be passed to the endpoint.");
      }
    }
    return parts;
  }

  private static String audioFormat(String mimeType) {
    return mimeType.equals("audio/mpeg") ? "mp3" : mimeType.replaceFirst("^audio/(x-)?", "");
  }
}

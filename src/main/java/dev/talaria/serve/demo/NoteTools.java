package dev.talaria.serve.demo;

import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import dev.talaria.serve.sdk.Results;
import dev.talaria.serve.sdk.ToolCall;
import dev.talaria.serve.sdk.ToolFailure;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools that work on notes. */
record NoteTools(Notes notes) {
  ObjectNode put(ToolCall call) throws ToolFailure {
    String name = call.text("name");
    notes.put(name, call.text("text"));
    System.err.println("Saved the note " + name);
    call.log("info", "Saved the note " + name);
    return Results.text("Saved '" + name + "'.");
  }

  ObjectNode get(ToolCall call) throws ToolFailure {
    return Results.text(notes.get(call.text("name")));
  }

  ObjectNode delete(ToolCall call) throws ToolFailure {
    String name = call.text("name");
    notes.delete(name);
    System.err.println("Deleted the note " + name);
    call.log("notice", "Deleted the note " + name);
    return Results.text("Deleted '" + name + "'.");
  }

  ObjectNode summarize(ToolCall call) throws ToolFailure, InterruptedException {
    ObjectNode request = Json.object();
    request
        .putArray("messages")
        .addObject()
        .put("role", "user")
        .set("content", Results.textBlock(notes.get(call.text("name"))));
    request.put("systemPrompt", "Summarize the user's note in one sentence.").put("maxTokens", 200);
    JsonNode content = call.ask("summary", Methods.SAMPLE, request).path("content");
    String summary = Json.text(content.isArray() ? content.path(0) : content, "text");
    if (summary.isEmpty()) {
      throw new ToolFailure("The model's answer holds no text, so there is no summary.");
    }
    return Results.text(summary);
  }
}

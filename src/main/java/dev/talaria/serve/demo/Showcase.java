package dev.talaria.serve.demo;

import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import dev.talaria.protocol.Revision;
import dev.talaria.serve.sdk.Results;
import dev.talaria.serve.sdk.ToolCall;
import dev.talaria.serve.sdk.ToolFailure;
import dev.talaria.store.Bundled;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools that exist to show one feature of the protocol each. */
final class Showcase {
  private static final int MOST_SECONDS = 600;
  private static final int STEPS_A_SECOND = 4;
  private static final String FIRST_WITH_LINKS = Revision.V2025_06_18.label();
  private static final String QUESTION =
      """
      {"message": "How should the demo greet you?",
       "requestedSchema": {"type": "object", "required": ["name"], "properties": {
         "name": {"type": "string", "title": "Your name", "minLength": 1},
         "greeting": {"type": "string", "title": "Greeting",
                      "enum": ["Hello", "Bonjour", "Hola"], "default": "Hello"},
         "excited": {"type": "boolean", "title": "With an exclamation mark", "default": true}}}}
      """;

  private Showcase() {}

  static ObjectNode countSlowly(ToolCall call) throws ToolFailure, InterruptedException {
    JsonNode given = call.arguments().path("seconds");
    double seconds = given.isMissingNode() ? 5 : given.isNumber() ? given.asDouble(-1) : -1;
    if (seconds < 0 || seconds > MOST_SECONDS) {
      throw new ToolFailure("'seconds' must be a number from 0 to " + MOST_SECONDS + ".");
    }
    int steps = (int) Math.ceil(seconds * STEPS_A_SECOND);
    call.log("debug", "Counting to " + steps);
    for (int step = 1; step <= steps; step++) {
      Thread.sleep(1000 / STEPS_A_SECOND);
      call.progress(step, steps, "Counted " + step + " of " + steps);
    }
    call.log("info", "Counted to " + steps);
    return Results.text("Counted to " + steps + ".");
  }

  static ObjectNode planTrip(ToolCall call) throws ToolFailure {
    call.validate();
    JsonNode trip = call.arguments();
    ObjectNode plan = Json.object().put("traveller", Json.text(trip.path("traveller"), "name"));
    ArrayNode itinerary = plan.putArray("itinerary");
    int day = 1;
    for (JsonNode stop : trip.path("stops")) {
      int nights = stop.path("nights").asInt(1);
      itinerary
          .addObject()
          .put("city", Json.text(stop, "city"))
          .put("day", day)
          .put("nights", nights);
      day += nights;
    }
    plan.put("nights", day - 1).set("received", trip);
    return Results.structured(plan);
  }

  static ObjectNode greet(ToolCall call) throws ToolFailure, InterruptedException {
    JsonNode answer = call.ask("greeting", Methods.ELICIT, Json.literal(QUESTION));
    if (!Json.text(answer, "action").equals("accept")) {
      return Results.text("No greeting, then: you chose to " + Json.text(answer, "action") + ".");
    }
    JsonNode form = answer.path("content");
    String greeting = form.has("greeting") ? Json.text(form, "greeting") : "Hello";
    String mark = Json.isTrue(form.path("excited")) ? "!" : ".";
    return Results.text(greeting + ", " + Json.text(form, "name") + mark);
  }

  static ObjectNode showImage(ToolCall call) {
    List<JsonNode> blocks = new ArrayList<>();
    blocks.add(Results.textBlock("A **wing**, as on the sandals of Hermes."));
    blocks.add(Json.object().put("type", "image").put("data", wing()).put("mimeType", "image/png"));
    if (call.revision().compareTo(FIRST_WITH_LINKS) >= 0) {
      ObjectNode link = Json.object().put("type", "resource_link");
      blocks.add(link.put("uri", Notes.uri("welcome")).put("name", "welcome"));
    }
    return Results.of(blocks);
  }

  private static String wing() {
    return Base64.getEncoder().encodeToString(Bundled.bytes(Showcase.class, "wing.png"));
  }
}

package dev.talaria.ui.tools;

import dev.talaria.config.ServerEntry;
import dev.talaria.config.ToolNames;
import dev.talaria.form.Schema;
import dev.talaria.json.Json;
import dev.talaria.text.Units;
import dev.talaria.ui.base.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * A tool as its server listed it.
 *
 * @param hostName what Hermes calls it; empty for another host's server
 * @param excluded whether the server's host hides it from the model
 * @param searchText its names and description in lower case
 */
record ListedTool(
    String name,
    JsonNode json,
    Schema schema,
    String hostName,
    boolean excluded,
    String searchText) {

  /** A word about a tool, for a badge. */
  record Mark(String word, Tone tone) {}

  static ListedTool of(JsonNode json, Schema schema, Optional<ServerEntry> entry) {
    String name = Json.text(json, "name");
    String hostName =
        entry
            .filter(server -> server.file().isPresent() && server.host().followsHermes())
            .map(server -> ToolNames.registered(server.name(), name))
            .orElse("");
    boolean excluded = entry.filter(server -> !server.filter().exposes(name)).isPresent();
    String text =
        name
            + " "
            + Json.text(json, "title")
            + " "
            + Units.shorten(Json.text(json, "description"), 2000);
    return new ListedTool(name, json, schema, hostName, excluded, text.toLowerCase(Locale.ROOT));
  }

  String title() {
    return Json.text(json.has("title") ? json : json.path("annotations"), "title");
  }

  String description() {
    return Json.text(json, "description").strip();
  }

  /** Only a tool that says so counts; most servers annotate nothing. */
  boolean destructive() {
    return hints("destructiveHint") && !hints("readOnlyHint");
  }

  boolean mayRunAsTask() {
    return taskSupport().equals("optional");
  }

  boolean mustRunAsTask() {
    return taskSupport().equals("required");
  }

  /** The annotations, the weightiest first. */
  List<Mark> marks() {
    List<Mark> marks = new ArrayList<>();
    if (excluded) {
      marks.add(new Mark("excluded", Tone.NEUTRAL));
    }
    if (hints("readOnlyHint")) {
      marks.add(new Mark("read-only", Tone.SUCCESS));
    } else if (destructive()) {
      marks.add(new Mark("destructive", Tone.DANGER));
    } else if (json.path("annotations").has("readOnlyHint")
        || json.path("annotations").has("destructiveHint")) {
      marks.add(new Mark("writes", Tone.WARNING));
    }
    if (hints("idempotentHint")) {
      marks.add(new Mark("idempotent", Tone.NEUTRAL));
    }
    if (hints("openWorldHint")) {
      marks.add(new Mark("open world", Tone.NEUTRAL));
    }
    if (mustRunAsTask()) {
      marks.add(new Mark("task", Tone.ACCENT));
    }
    return marks;
  }

  private boolean hints(String annotation) {
    return Json.isTrue(json.path("annotations").path(annotation));
  }

  private String taskSupport() {
    return Json.text(json.path("execution"), "taskSupport");
  }
}

package dev.talaria.config.edit;

import dev.talaria.config.Digest;
import dev.talaria.config.Locations;
import dev.talaria.json.Json;
import dev.talaria.store.Environment;
import dev.talaria.store.FileProblem;
import dev.talaria.store.JsonStore;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Remembers what an edit's opposite cannot know, so that the pair leaves the file exactly as it
 * was: whether an emptied map was {@code {}} or absent, and how a command was quoted. A note is
 * filed under the hash of the text that the opposite edit would leave, and applies to no other
 * text.
 */
final class Reversals {
  private static final String NOTES = "notes";
  private static final int MOST_NOTES = 200;

  private final JsonStore store;

  Reversals(Environment environment) {
    this.store = new JsonStore(environment.talariaHome().resolve("edits.json"), 1);
  }

  /** Notes how to get from {@code residue} to {@code original}, unless that takes a secret. */
  void remember(Path file, String residue, String original, Collection<String> secrets) {
    ArrayNode patches = patches(residue, original);
    boolean secret =
        patches
            .valueStream()
            .anyMatch(patch -> secrets.stream().anyMatch(Json.text(patch, "put")::contains));
    try {
      store.update(content -> {
        ObjectNode notes = Json.objectIn(content, NOTES);
        notes.remove(key(file, residue));
        if (!patches.isEmpty() && !secret) {
          notes.set(key(file, residue), patches);
        }
        notes.remove(
            notes.propertyNames().stream().limit(Math.max(0, notes.size() - MOST_NOTES)).toList());
      });
    } catch (FileProblem e) {
      // The opposite edit is still right without its note; only an empty map may stay behind.
    }
  }

  /** The text that came before this residue, or the residue itself. */
  String restore(Path file, String residue) {
    try {
      List<JsonNode> patches = Json.items(store.read().path(NOTES).path(key(file, residue)));
      if (patches.isEmpty()) {
        return residue;
      }
      StringBuilder text = new StringBuilder(residue);
      for (JsonNode patch : patches.reversed()) {
        int at = Math.clamp(patch.path("at").asInt(0), 0, text.length());
        text.replace(
            at,
            at + Math.clamp(patch.path("cut").asInt(0), 0, text.length()),
            Json.text(patch, "put"));
      }
      return text.toString();
    } catch (FileProblem e) {
      return residue;
    }
  }

  private static ArrayNode patches(String from, String to) {
    ArrayNode patches = Json.array();
    StringBuilder cut = new StringBuilder();
    StringBuilder put = new StringBuilder();
    LineDiff.Stretch stretch = LineDiff.around(from, to);
    int at = stretch.start();
    for (LineDiff.Line line : stretch.lines()) {
      if (line.changed()) {
        (line.mark() == '-' ? cut : put).append(line.text());
      } else {
        patch(patches, at, cut.toString(), put.toString());
        at += cut.length() + line.text().length();
        cut.setLength(0);
        put.setLength(0);
      }
    }
    patch(patches, at, cut.toString(), put.toString());
    return patches;
  }

  private static void patch(ArrayNode patches, int at, String cut, String put) {
    int head = Arrays.mismatch(cut.toCharArray(), put.toCharArray());
    if (head < 0) {
      return;
    }
    int tail = 0;
    while (head + tail < Math.min(cut.length(), put.length())
        && cut.charAt(cut.length() - 1 - tail) == put.charAt(put.length() - 1 - tail)) {
      tail++;
    }
    patches
        .addObject()
        .put("at", at + head)
        .put("cut", cut.length() - head - tail)
        .put("put", put.substring(head, put.length() - tail));
  }

  private static String key(Path file, String text) {
    return Digest.of(Locations.real(file) + "\n", text);
  }
}

package dev.talaria.session;

import dev.talaria.finding.Severity;
import dev.talaria.json.Json;
import dev.talaria.json.Limits;
import dev.talaria.recording.Notes;
import dev.talaria.transport.TransportException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Fetches every page of a listing, within the limits, and keeps what it got if one fails. */
final class Pages {
  private Pages() {}

  static Listed fetch(Listing listing, Era era, Link link) {
    List<JsonNode> items = new ArrayList<>();
    Set<String> cursors = new HashSet<>();
    JsonNode params = Json.missing();
    try {
      while (true) {
        Answer page = era.call(Request.of(listing.method(), params));
        List<JsonNode> got = Json.items(page.result().path(listing.key()));
        if (startsOver(params, page, got, items)) {
          return new Listed(List.copyOf(items), Optional.empty(), Optional.empty());
        }
        if (page.isProtocolError()) {
          return new Listed(List.copyOf(items), Optional.of(page), Optional.empty());
        }
        JsonNode cursor = page.result().path("nextCursor");
        boolean last = cursor.isMissingNode() || cursor.isNull();
        boolean loops = !last && !cursors.add(Json.write(cursor));
        Set<JsonNode> repeated = loops ? new HashSet<>(items) : Set.of();
        for (JsonNode item : got) {
          if ((repeated.isEmpty() || !repeated.contains(item)) && usable(listing, item, link)) {
            items.add(item);
          }
        }
        if (loops) {
          throw new NoAnswer(Faults.cursorLoop(listing.method(), Json.write(cursor)));
        }
        if (Math.max(items.size(), cursors.size()) > Limits.CURRENT.listItems()) {
          TransportException cause = Faults.tooManyItems(listing.method());
          link.note(cause.toNote(), "");
          throw new NoAnswer(cause);
        }
        if (last) {
          return new Listed(List.copyOf(items), Optional.empty(), Optional.empty());
        }
        params = Json.object().set("cursor", cursor);
      }
    } catch (NoAnswer e) {
      return new Listed(List.copyOf(items), Optional.empty(), Optional.of(e));
    }
  }

  /** The empty string is a valid cursor, but some servers mean the end by it. */
  private static boolean startsOver(
      JsonNode params, Answer page, List<JsonNode> got, List<JsonNode> earlier) {
    return params.has("cursor")
        && Json.text(params, "cursor").isEmpty()
        && (page.isProtocolError() || got.isEmpty() || earlier.contains(got.getFirst()));
  }

  private static boolean usable(Listing listing, JsonNode item, Link link) {
    Optional<String> reason =
        listing == Listing.TOOLS ? link.transport().rejects(item) : Optional.empty();
    reason.ifPresent(why ->
        link.note(
            Notes.fault(
                SessionCode.INVALID_TOOL_HEADER,
                Severity.WARNING,
                "The tool "
                    + Json.text(item, "name")
                    + " is left out, as every HTTP client must: "
                    + why,
                "Give each x-mcp-header a unique header token, on a string, integer or boolean property."),
            ""));
    return reason.isEmpty();
  }
}

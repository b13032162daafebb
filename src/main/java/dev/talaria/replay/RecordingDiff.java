package dev.talaria.replay;

import dev.talaria.json.Json;
import dev.talaria.replay.diff.DiffPath;
import dev.talaria.replay.diff.Difference;
import dev.talaria.text.Units;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** Compares the answers in two recordings, with no server. */
public final class RecordingDiff {
  private RecordingDiff() {}

  /** Requests match by what they ask, and failing that by their method and name, in order. */
  public static List<Comparison> between(Script first, Script second) {
    Map<RecordedRequest, RecordedRequest> partners = new HashMap<>();
    Set<RecordedRequest> unmatched = new LinkedHashSet<>(second.requests());
    match(first, unmatched, partners, request -> Portable.key(request.method(), request.params()));
    match(first, unmatched, partners, RecordedRequest::label);
    Comparer comparer = new Comparer();
    List<Comparison> comparisons = new ArrayList<>();
    for (RecordedRequest request : first.requests()) {
      JsonNode params = comparer.renew(request.params());
      RecordedRequest other = partners.get(request);
      if (other == null) {
        comparisons.add(
            alone(
                request, "first", new Difference(DiffPath.ROOT, outcome(request), Json.missing())));
      } else {
        boolean same = Portable.key("", params).equals(Portable.key("", other.params()));
        List<String> notes =
            same
                ? List.of()
                : List.of(
                    "The second recording sent "
                        + Units.shorten(Json.write(other.params()), 200)
                        + ".");
        comparisons.add(
            comparer.compare(request, request.answer(), other.answer(), Duration.ZERO, notes));
      }
    }
    unmatched.forEach(request ->
        comparisons.add(
            alone(
                request,
                "second",
                new Difference(DiffPath.ROOT, Json.missing(), outcome(request)))));
    return List.copyOf(comparisons);
  }

  private static void match(
      Script first,
      Set<RecordedRequest> unmatched,
      Map<RecordedRequest, RecordedRequest> partners,
      Function<RecordedRequest, String> key) {
    Map<String, Deque<RecordedRequest>> waiting =
        unmatched.stream()
            .collect(Collectors.groupingBy(key, Collectors.toCollection(ArrayDeque::new)));
    for (RecordedRequest request : first.requests()) {
      Deque<RecordedRequest> alike =
          partners.containsKey(request) ? null : waiting.get(key.apply(request));
      if (alike != null && !alike.isEmpty()) {
        unmatched.remove(alike.element());
        partners.put(request, alike.remove());
      }
    }
  }

  private static JsonNode outcome(RecordedRequest request) {
    JsonNode answer = request.answer();
    return answer.isMissingNode() ? NullNode.instance : answer;
  }

  private static Comparison alone(RecordedRequest request, String which, Difference difference) {
    return new Comparison(
        request.label(),
        request.seq(),
        Comparison.State.COMPARED,
        "Only the " + which + " recording has this request.",
        Duration.ZERO,
        List.of(difference),
        List.of());
  }
}

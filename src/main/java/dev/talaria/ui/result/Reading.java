package dev.talaria.ui.result;

import dev.talaria.form.Problem;
import dev.talaria.form.Schema;
import dev.talaria.json.Json;
import dev.talaria.session.Answer;
import dev.talaria.text.Units;
import dev.talaria.ui.base.Tone;
import dev.talaria.ui.viewer.Glyphs;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What the result pane says about an answer. Making one parses and validates, so it happens in the
 * background.
 *
 * @param facts the time, size and estimated tokens
 */
record Reading(
    String status, Tone tone, String facts, List<Remark> remarks, List<Supplier<Part>> parts) {
  private static final int MOST_PROBLEMS = 8;

  /** A sentence above the content. */
  record Remark(String text, Tone tone) {}

  static Reading of(Answer answer, JsonNode outputSchema) {
    String facts = Units.duration(answer.took()) + " · " + Units.bytes(answer.size());
    if (answer.isProtocolError()) {
      JsonNode data = answer.error().path("data");
      return new Reading(
          "Protocol error",
          Tone.DANGER,
          facts,
          List.of(new Remark(Units.shorten(answer.errorText(), 2000), Tone.DANGER)),
          data.isMissingNode() ? List.of() : List.of(() -> new Part.Tree(data)));
    }
    JsonNode result = answer.result();
    facts += " · an estimated " + Units.count(Units.tokens(characters(answer)), "token");
    List<Supplier<Part>> parts = PartReader.ofResult(result);
    if (answer.unfinished().isPresent()) {
      Remark why = new Remark(answer.unfinished().get(), Tone.WARNING);
      return new Reading("Input required", Tone.WARNING, facts, List.of(why), parts);
    }
    if (answer.isToolError()) {
      Remark what =
          new Remark("The tool reported a failure (isError). A model would read:", Tone.WARNING);
      return new Reading("Tool error", Tone.WARNING, facts, List.of(what), parts);
    }
    List<Remark> check = outputSchema.isObject() ? List.of(check(result, outputSchema)) : List.of();
    return new Reading("OK", Tone.SUCCESS, facts, check, parts);
  }

  private static Remark check(JsonNode result, JsonNode outputSchema) {
    if (!result.has("structuredContent")) {
      return new Remark(
          "The tool declares an output schema, but sent no structuredContent.", Tone.DANGER);
    }
    Schema schema = Schema.of(outputSchema);
    List<Problem> faults = schema.faults();
    if (!faults.isEmpty()) {
      return listing(
          "The tool's output schema is faulty, so the result is not checked:",
          faults,
          Tone.WARNING);
    }
    List<Problem> problems = schema.validate(result.path("structuredContent"));
    return problems.isEmpty()
        ? new Remark("✓ Matches the tool's output schema", Tone.SUCCESS)
        : listing(
            "structuredContent does not match the tool's output schema:", problems, Tone.DANGER);
  }

  private static Remark listing(String heading, List<Problem> problems, Tone tone) {
    return new Remark(
        problems.stream()
            .limit(MOST_PROBLEMS)
            .map(problem -> "\n• " + Glyphs.line(problem.toString(), 300))
            .collect(Collectors.joining("", heading, problems.size() > MOST_PROBLEMS ? "\n…" : "")),
        tone);
  }

  /** The text that a model would read; binary content is not counted. */
  private static long characters(Answer answer) {
    JsonNode result = answer.result();
    List<JsonNode> blocks =
        Stream.of("content", "contents", "messages")
            .flatMap(key -> Json.items(result.path(key)).stream())
            .toList();
    if (blocks.isEmpty()) {
      return answer.size();
    }
    return blocks.stream()
        .flatMap(block -> block.findValues("text").stream())
        .mapToLong(text -> text.isString() ? text.stringValue().length() : 0)
        .sum();
  }
}

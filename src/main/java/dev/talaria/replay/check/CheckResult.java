package dev.talaria.replay.check;

import dev.talaria.json.Json;
import dev.talaria.replay.report.JUnitReport;
import dev.talaria.text.Units;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The steps of one run of a check. */
public record CheckResult(List<StepResult> steps) {
  public boolean passed() {
    return steps.stream().allMatch(step -> step.verdict() == StepResult.Verdict.PASS);
  }

  /** Whether the server failed to start, was lost or ran out of time. */
  public boolean unanswered() {
    return steps.stream().anyMatch(step -> step.verdict() == StepResult.Verdict.UNANSWERED);
  }

  public String status() {
    return passed() ? "PASS" : "FAIL";
  }

  /** Such as {@code 3 of 4 steps passed}. */
  public String summary() {
    long passed = steps.stream().filter(step -> step.verdict() == StepResult.Verdict.PASS).count();
    return passed + " of " + Units.count(steps.size(), "step") + " passed";
  }

  /** The document of {@code --json}. */
  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("status", status());
    ArrayNode list = json.putArray("steps");
    steps.forEach(step ->
        list.addObject()
            .put("name", step.title())
            .put("status", step.verdict().label())
            .put("message", step.message()));
    return json;
  }

  public JUnitReport toJUnit(String suite) {
    return new JUnitReport(suite, IntStream.range(0, steps.size()).mapToObj(this::toCase).toList());
  }

  /** Cases are numbered, because CI systems merge those of one name. */
  private JUnitReport.Case toCase(int index) {
    StepResult step = steps.get(index);
    JUnitReport.Outcome outcome =
        switch (step.verdict()) {
          case PASS -> JUnitReport.Outcome.PASSED;
          case FAIL -> JUnitReport.Outcome.FAILURE;
          case UNANSWERED -> JUnitReport.Outcome.ERROR;
          case SKIP -> JUnitReport.Outcome.SKIPPED;
        };
    return new JUnitReport.Case(
        (index + 1) + ". " + step.title(),
        step.time(),
        outcome,
        step.message().replaceAll("\\s*\n", "; "),
        step.message());
  }
}

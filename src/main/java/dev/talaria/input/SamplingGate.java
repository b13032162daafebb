package dev.talaria.input;

import dev.talaria.config.SamplingPolicy;
import dev.talaria.session.Refusal;
import dev.talaria.text.Units;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import tools.jackson.databind.JsonNode;

/** Lets through the sampling requests that a server's policy allows. */
final class SamplingGate {
  private static final long MINUTE_NANOS = TimeUnit.MINUTES.toNanos(1);

  private final String server;
  private final SamplingPolicy policy;
  private final SamplingCounts counts;
  private final LongSupplier nanoTime;
  private final Deque<Long> admitted = new ArrayDeque<>();

  /** Counted here too, since a server need not send the earlier rounds again. */
  private int toolAnswersInARow;

  SamplingGate(String server, SamplingPolicy policy, SamplingCounts counts, LongSupplier nanoTime) {
    this.server = server;
    this.policy = policy;
    this.counts = counts;
    this.nanoTime = nanoTime;
  }

  synchronized SamplingQuestion admit(JsonNode params) throws Refusal {
    Conversation.check(params);
    int rounds = Math.max(toolAnswersInARow, Conversation.toolRounds(params));
    SamplingQuestion question = new SamplingQuestion(server, params, policy, rounds, counts);
    if (policy.maxToolRounds() == 0 && !question.tools().isEmpty()) {
      throw refusal("Tools are not allowed in sampling (sampling.max_tool_rounds is 0)");
    }
    if (question.outOfRounds() && question.askedToolChoice().equals("required")) {
      throw refusal(question.roundLimit());
    }
    Optional<String> objection =
        question
            .imposedModel()
            .or(() -> question.hints().stream().findFirst())
            .flatMap(question::objectionTo);
    if (objection.isPresent()) {
      throw refusal(objection.get());
    }
    takeTurn();
    return question;
  }

  private void takeTurn() throws Refusal {
    long now = nanoTime.getAsLong();
    while (!admitted.isEmpty() && now - admitted.getFirst() >= MINUTE_NANOS) {
      admitted.removeFirst();
    }
    if (admitted.size() >= policy.maxPerMinute()) {
      throw refusal(
          "The limit of "
              + Units.count(policy.maxPerMinute(), "sampling request")
              + " a minute is reached (sampling.max_rpm)");
    }
    admitted.addLast(now);
  }

  /** Any outcome but the use of a tool ends the loop. */
  synchronized void ended(boolean usedTool) {
    toolAnswersInARow = usedTool ? toolAnswersInARow + 1 : 0;
  }

  private static Refusal refusal(String why) {
    return new Refusal(Refusal.BY_USER, why);
  }
}

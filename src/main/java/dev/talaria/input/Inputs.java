package dev.talaria.input;

import dev.talaria.config.Launch;
import dev.talaria.json.Json;
import dev.talaria.protocol.ErrorCodes;
import dev.talaria.protocol.Methods;
import dev.talaria.session.InputHandler;
import dev.talaria.session.Refusal;
import dev.talaria.text.Units;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import tools.jackson.databind.JsonNode;

/** Holds one server's requests, and the answers to them, to its settings, whoever answers. */
public final class Inputs implements InputHandler {
  private static final int MOST_PAGES = 20;

  private final Launch launch;
  private final Responder responder;
  private final SamplingCounts counts;
  private final SamplingGate gate;
  private final Map<String, PageQuestion> openPages = new ConcurrentHashMap<>();

  public Inputs(Launch launch, Responder responder) {
    this(launch, responder, new SamplingCounts());
  }

  /** Adds to counts that outlive a connection. */
  public Inputs(Launch launch, Responder responder, SamplingCounts counts) {
    this.launch = launch;
    this.responder = responder;
    this.counts = counts;
    gate = new SamplingGate(launch.name(), launch.sampling(), counts, System::nanoTime);
  }

  @Override
  public JsonNode answer(String method, JsonNode params) throws Refusal, InterruptedException {
    return method.equals(Methods.SAMPLE) ? sample(params) : elicit(params);
  }

  private JsonNode sample(JsonNode params) throws Refusal, InterruptedException {
    counts.requested();
    boolean usedTool = false;
    try {
      SamplingQuestion question = telling("sampling", () -> gate.admit(params));
      Optional<JsonNode> answer = ask(question);
      JsonNode result =
          telling("sampling", () -> question.settle(answer.orElseThrow(() -> timedOut(question))));
      usedTool = !Blocks.toolUses(result).isEmpty();
      return result;
    } catch (Refusal refusal) {
      if (refusal.code() == Refusal.BY_USER) {
        counts.refused();
      } else {
        counts.failed();
      }
      throw refusal;
    } finally {
      gate.ended(usedTool);
    }
  }

  private static Refusal timedOut(Question question) {
    return new Refusal(
        ErrorCodes.INTERNAL_ERROR,
        "No answer came in " + Units.duration(question.timeout()) + " (sampling.timeout)");
  }

  private JsonNode elicit(JsonNode params) throws Refusal, InterruptedException {
    Question question = telling("elicitation", () -> elicitation(params));
    Optional<JsonNode> answer = ask(question);
    if (answer.isEmpty()) {
      tell(
          "Cancelled the server's question: no answer came in "
              + Units.duration(question.timeout())
              + " (elicitation.timeout).");
    }
    return answer.orElseGet(Consent.CANCEL::result);
  }

  private Question elicitation(JsonNode params) throws Refusal {
    String mode = Json.text(params, "mode");
    if (mode.equals("url")) {
      return page(params, true);
    }
    if (!mode.isEmpty() && !mode.equals("form")) {
      throw new Refusal(
          ErrorCodes.INVALID_PARAMS,
          "The mode must be form or url, not \"" + Units.shorten(mode, 40) + "\"");
    }
    if (!params.path("requestedSchema").isObject()) {
      throw new Refusal(ErrorCodes.INVALID_PARAMS, "A form needs a requestedSchema");
    }
    return new FormQuestion(launch.name(), params, elicitationTimeout());
  }

  private PageQuestion page(JsonNode params, boolean awaited) throws Refusal {
    PageQuestion page = PageQuestion.of(launch.name(), params, elicitationTimeout(), awaited);
    if (params.hasNonNull("elicitationId")) {
      openPages.put(Json.text(params, "elicitationId"), page);
    }
    return page;
  }

  private Duration elicitationTimeout() {
    return launch.elicitationTimeout().orElse(Duration.ZERO);
  }

  @Override
  public void pagesRequired(List<JsonNode> elicitations) {
    for (JsonNode params : elicitations.stream().limit(MOST_PAGES).toList()) {
      try {
        PageQuestion page = page(params, false);
        page.hold();
        responder.require(page);
      } catch (Refusal refusal) {
        tell("The server requires a page that cannot be opened. " + refusal.getMessage() + ".");
      }
    }
  }

  @Override
  public void pageCompleted(String elicitationId) {
    PageQuestion page = openPages.remove(elicitationId);
    if (page != null) {
      tell(
          "The step at "
              + page.host()
              + " is complete."
              + (page.awaited() ? "" : " Repeat the call."));
    }
  }

  /** Returns the responder's answer, or nothing if the time runs out first. */
  private Optional<JsonNode> ask(Question question) throws Refusal, InterruptedException {
    FutureTask<JsonNode> answer = new FutureTask<>(() -> responder.respond(question));
    Thread.ofVirtual().name("responder").start(answer);
    try {
      try {
        return Optional.of(answer.get(question.timeout().toMillis(), TimeUnit.MILLISECONDS));
      } catch (TimeoutException e) {
        return question.timeLeft().isPresent() ? Optional.empty() : Optional.of(answer.get());
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Refusal refusal
          ? refusal
          : new Refusal(ErrorCodes.INTERNAL_ERROR, "The client failed to answer");
    } finally {
      answer.cancel(true);
    }
  }

  /** A step that may turn the request down. */
  private interface Check<T> {
    T run() throws Refusal;
  }

  /** The responder never sees a request that is turned down, so it is told why. */
  private <T> T telling(String what, Check<T> check) throws Refusal {
    try {
      return check.run();
    } catch (Refusal refusal) {
      tell("Refused the server's " + what + " request. " + refusal.getMessage() + ".");
      throw refusal;
    }
  }

  private void tell(String news) {
    responder.tell(launch.name(), news);
  }
}

package dev.talaria.input;

import dev.talaria.session.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import tools.jackson.databind.JsonNode;

/**
 * The questions of any number of servers that wait for an answer. Each waits on its own thread, so
 * none holds up another, and they can be answered in any order. No method blocks but {@link
 * #respond}.
 */
public final class Inbox implements Responder {
  /** A server that asks without end must not bury the others' questions. */
  static final int MOST_PER_SERVER = 50;

  /** Is told on any thread, and must not block. */
  public interface Listener {
    /** A question has come or gone. */
    void changed();

    default void told(String server, String news) {}
  }

  private final Map<Question, CompletableFuture<JsonNode>> waiting = new LinkedHashMap<>();
  private final List<Listener> listeners = new CopyOnWriteArrayList<>();

  public void listen(Listener listener) {
    listeners.add(listener);
  }

  /** The oldest first. */
  public synchronized List<Question> waiting() {
    return List.copyOf(waiting.keySet());
  }

  /**
   * Sends a result, and returns whether the question still waited. Ask {@link Question#objections}
   * first: a sampling result that breaks the policy becomes a refusal.
   */
  public boolean answer(Question question, JsonNode result) {
    return remove(question).map(outcome -> outcome.complete(result)).orElse(false);
  }

  /** Says no as the question's kind demands, and returns whether it still waited. */
  public boolean refuse(Question question) {
    if (!(question instanceof SamplingQuestion)) {
      return answer(question, Consent.DECLINE.result());
    }
    Refusal refusal = Refusal.samplingRejected();
    return remove(question).map(outcome -> outcome.completeExceptionally(refusal)).orElse(false);
  }

  @Override
  public JsonNode respond(Question question) throws Refusal, InterruptedException {
    CompletableFuture<JsonNode> outcome = new CompletableFuture<>();
    if (!add(question, outcome)) {
      throw new Refusal(
          Refusal.BY_USER, MOST_PER_SERVER + " requests of this server already wait for an answer");
    }
    try {
      listeners.forEach(Listener::changed);
      return outcome.get();
    } catch (ExecutionException e) {
      throw (Refusal) Objects.requireNonNull(e.getCause());
    } finally {
      Optional<CompletableFuture<JsonNode>> _ = remove(question);
    }
  }

  /** A call that is repeated names its page again, which is listed once. */
  @Override
  public void require(PageQuestion page) {
    boolean listed =
        waiting().stream()
            .anyMatch(other ->
                other instanceof PageQuestion same
                    && same.server().equals(page.server())
                    && same.url().equals(page.url()));
    if (!listed && add(page, new CompletableFuture<>())) {
      listeners.forEach(Listener::changed);
    }
  }

  @Override
  public void tell(String server, String news) {
    listeners.forEach(listener -> listener.told(server, news));
  }

  private synchronized boolean add(Question question, CompletableFuture<JsonNode> outcome) {
    if (waiting.keySet().stream().filter(other -> other.server().equals(question.server())).count()
        >= MOST_PER_SERVER) {
      return false;
    }
    waiting.put(question, outcome);
    return true;
  }

  private Optional<CompletableFuture<JsonNode>> remove(Question question) {
    Optional<CompletableFuture<JsonNode>> outcome;
    synchronized (this) {
      outcome = Optional.ofNullable(waiting.remove(question));
    }
    if (outcome.isPresent()) {
      listeners.forEach(Listener::changed);
    }
    return outcome;
  }
}

package dev.talaria.input;

import dev.talaria.config.syntax.Source;
import dev.talaria.json.Json;
import dev.talaria.session.Refusal;
import dev.talaria.store.Environment;
import dev.talaria.store.FileProblem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers that were written down beforehand. Each is given once, unless it says to repeat. */
public final class AnswerFile {
  /**
   * One answer.
   *
   * @param place {@code FILE:LINE}
   * @param keys its keys as JSON, already checked
   */
  public record Prepared(String place, String method, JsonNode keys) {
    boolean fits(Question question) {
      return method.equals(question.method())
          && question.message().contains(Json.text(keys, "when"))
          && !(question instanceof PageQuestion && keys.has("content"));
    }

    /** Whether it is to be sent even if the form's schema refuses it. */
    public boolean forced() {
      return Json.isTrue(keys.path("force"));
    }

    public JsonNode result(Question question) throws Refusal {
      if (question instanceof SamplingQuestion sampling) {
        return sample(sampling);
      }
      Consent consent = Consent.of(Json.text(keys, "action")).orElse(Consent.ACCEPT);
      return consent == Consent.ACCEPT && question instanceof FormQuestion form
          ? form.accept(keys.path("content"))
          : consent.result();
    }

    private JsonNode sample(SamplingQuestion question) throws Refusal {
      if (Json.isTrue(keys.path("refuse"))) {
        throw Refusal.samplingRejected();
      }
      List<ObjectNode> uses =
          Json.items(keys.path("use")).stream()
              .map(use ->
                  Blocks.toolUse(
                      Json.text(use, "tool"), use.has("with") ? use.path("with") : Json.object()))
              .toList();
      String model =
          keys.has("model")
              ? question.fixedModel().orElse(Json.text(keys, "model"))
              : question.modelByHand();
      return Blocks.result(model, Json.text(keys, "text"), uses);
    }
  }

  private final List<Prepared> unused;
  private final boolean empty;

  AnswerFile(List<Prepared> answers) {
    unused = new ArrayList<>(answers);
    empty = answers.isEmpty();
  }

  public static AnswerFile empty() {
    return new AnswerFile(List.of());
  }

  public static AnswerFile read(Path file, Environment environment) throws FileProblem {
    return AnswerReader.read(Source.read(file, environment));
  }

  /** Whether it never had an answer. */
  public boolean isEmpty() {
    return empty;
  }

  /** The first answer that fits and has not been used up. */
  public synchronized Optional<Prepared> take(Question question) {
    Optional<Prepared> found = unused.stream().filter(answer -> answer.fits(question)).findFirst();
    found.filter(answer -> !Json.isTrue(answer.keys().path("repeat"))).ifPresent(unused::remove);
    return found;
  }
}

package dev.talaria.ui.result;

import dev.talaria.session.Call;
import java.time.Duration;

/** Where the latest request about one tool, resource or prompt stands. */
sealed interface Outcome {
  record None() implements Outcome {}

  record Running(Call call) implements Outcome {}

  record Answered(Received received) implements Outcome {}

  record Unanswered(Throwable why, Duration after) implements Outcome {}
}

package dev.talaria.replay.check;

import java.time.Duration;

/**
 * How one step of a check ended.
 *
 * @param cleanup whether it belongs to the cleanup
 * @param message what went wrong, with expected and actual on lines of their own
 */
public record StepResult(
    String name, boolean cleanup, Verdict verdict, String message, Duration time) {
  /** A step fails on a wrong answer, and is unanswered if the server gave none. */
  public enum Verdict {
    PASS,
    FAIL,
    UNANSWERED,
    SKIP;

    /** {@code PASS}, {@code FAIL} or {@code SKIP}. */
    public String label() {
      return this == UNANSWERED ? FAIL.name() : name();
    }
  }

  public boolean failed() {
    return verdict == Verdict.FAIL || verdict == Verdict.UNANSWERED;
  }

  /** Its name in reports. */
  public String title() {
    return cleanup ? "cleanup: " + name : name;
  }
}

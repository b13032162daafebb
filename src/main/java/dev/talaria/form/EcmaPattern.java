package dev.talaria.form;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A schema's regular expression, matched by ECMA-262's rules and with a bound on backtracking. */
public final class EcmaPattern {
  private static final long BASE_STEPS = 5_000_000;
  private static final long STEPS_PER_CHARACTER = 50;

  private final Pattern pattern;

  /** The outcome of a search. */
  public enum Match {
    YES,
    NO,
    /** The pattern backtracks too much on this text. */
    TOO_SLOW,
    /** The text is too long for Java's recursive matcher, which says nothing against it. */
    UNKNOWN
  }

  private EcmaPattern(Pattern pattern) {
    this.pattern = pattern;
  }

  public static Optional<EcmaPattern> compile(String source) {
    try {
      return Optional.of(new EcmaPattern(Pattern.compile(new EcmaSyntax(source).toJava())));
    } catch (PatternSyntaxException e) {
      return Optional.empty();
    }
  }

  public Match find(String text) {
    try {
      boolean found = pattern.matcher(new Metered(text)).useTransparentBounds(true).find();
      return found ? Match.YES : Match.NO;
    } catch (TooMuchWork e) {
      return Match.TOO_SLOW;
    } catch (StackOverflowError e) {
      return Match.UNKNOWN;
    }
  }

  /** Text that stops the matcher once it has been looked at too often. */
  private static final class Metered implements CharSequence {
    private final String text;
    private long steps;

    Metered(String text) {
      this.text = text;
      this.steps = BASE_STEPS + STEPS_PER_CHARACTER * text.length();
    }

    private void step() {
      if (--steps < 0) {
        throw new TooMuchWork();
      }
    }

    @Override
    public char charAt(int index) {
      step();
      return text.charAt(index);
    }

    @Override
    public int length() {
      step();
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}

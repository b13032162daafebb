package dev.talaria.text;

import java.util.regex.Pattern;

/** The escape sequences in what a program writes for a terminal. */
public final class Escapes {
  /** Any one sequence. A control sequence has its parameters in group 1, its letter in group 2. */
  public static final Pattern SEQUENCE =
      Pattern.compile(
          "(?:\\e\\[|\\x9b)([0-?]*+)[ -/]*+([@-~]|$)"
              + "|\\e[\\]PX^_][^\\a\\e]*+(?:\\a|\\e\\\\)?"
              + "|\\e[ -/]*+[0-~]?");

  private static final Pattern COMMON = Pattern.compile("\\e(\\[[0-?]*[ -/]*[@-~]|][^\\a\\e]*\\a)");

  private Escapes() {}

  public static String strip(String text) {
    return SEQUENCE.matcher(text).replaceAll("");
  }

  /** Drops only control sequences and titles. An odder sequence stays, to be shown as evidence. */
  public static String stripCommon(String text) {
    return COMMON.matcher(text).replaceAll("");
  }
}

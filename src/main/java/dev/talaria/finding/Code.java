package dev.talaria.finding;

import java.util.Locale;

/** A kind of fault. Its label is a promise to scripts: add codes, and never rename one. */
public interface Code {
  /** The name of the enum constant. */
  String name();

  /** The spelling in output, such as {@code command-not-found}. */
  default String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

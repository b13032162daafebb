package dev.talaria.ui.viewer;

/** How a {@link TextView} lays out and colours a text. */
public enum Syntax {
  PLAIN,
  /** Coloured, with every character where it is. */
  JSON,
  /** Coloured and indented. Only the white space between tokens changes. */
  INDENTED_JSON
}

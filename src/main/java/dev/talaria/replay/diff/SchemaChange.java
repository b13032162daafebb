package dev.talaria.replay.diff;

/**
 * One change to a schema.
 *
 * @param field where it is, such as {@code filter.tags[]}; empty for the whole schema
 * @param before the words that go before the field
 * @param after the words that follow it
 */
record SchemaChange(Effect effect, String field, String before, String after) {
  /** What a change does to the set of values that fit. */
  enum Effect {
    NONE,
    NARROWER,
    WIDER,
    BOTH;

    static Effect of(boolean narrower, boolean wider) {
      if (narrower) {
        return wider ? BOTH : NARROWER;
      }
      return wider ? WIDER : NONE;
    }

    boolean refusesMore() {
      return this == NARROWER || this == BOTH;
    }

    boolean allowsMore() {
      return this == WIDER || this == BOTH;
    }
  }

  static SchemaChange here(Effect effect, String words) {
    return new SchemaChange(effect, "", "", ": " + words);
  }

  SchemaChange under(String parent) {
    String joint = field.isEmpty() || field.startsWith("[") ? "" : ".";
    return new SchemaChange(effect, parent + joint + field, before, after);
  }

  /** The change in words, with a noun for the fields of this schema. */
  String words(String noun) {
    return before + noun + (field.isEmpty() ? "s" : " " + field) + after;
  }
}

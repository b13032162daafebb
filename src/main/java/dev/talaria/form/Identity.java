package dev.talaria.form;

import org.jspecify.annotations.Nullable;

/** A map key that stands for one object, because hashing a whole tree is slow. */
record Identity(Object target) {
  @Override
  @SuppressWarnings("ReferenceEquality") // That is this class's purpose.
  public boolean equals(@Nullable Object other) {
    return other instanceof Identity that && that.target == target;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(target);
  }
}

package dev.talaria.ui.base;

import java.util.function.Function;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Names the items of a list that cannot be typed in. */
public final class Naming<T> extends StringConverter<T> {
  private final Function<T, String> name;

  public Naming(Function<T, String> name) {
    this.name = name;
  }

  @Override
  public String toString(@Nullable T item) {
    return item == null ? "" : name.apply(item);
  }

  @Override
  public T fromString(String text) {
    throw new UnsupportedOperationException("The list is not editable");
  }
}

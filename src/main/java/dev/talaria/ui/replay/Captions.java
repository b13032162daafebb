package dev.talaria.ui.replay;

import dev.talaria.ui.viewer.Glyphs;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Names the items of a combo box that cannot be typed into. */
final class Captions<T> extends javafx.util.StringConverter<T> {
  private final Function<T, String> caption;

  Captions(Function<T, String> caption) {
    this.caption = caption;
  }

  @Override
  public String toString(@Nullable T item) {
    return item == null ? "" : Glyphs.line(caption.apply(item), 80);
  }

  @Override
  public @Nullable T fromString(String text) {
    return null;
  }
}

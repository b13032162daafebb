package dev.talaria.config.syntax;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a map or list, parsed when they are first asked for. Claude Code keeps megabytes of
 * history beside its servers, and a tree of that would be several times the file's size.
 */
final class Unread<T> extends AbstractList<T> implements RandomAccess {
  private final Supplier<List<T>> reader;
  private volatile @Nullable List<T> parts;

  Unread(Supplier<List<T>> reader) {
    this.reader = reader;
  }

  @Override
  public T get(int index) {
    return parts().get(index);
  }

  @Override
  public int size() {
    return parts().size();
  }

  private List<T> parts() {
    List<T> read = parts;
    if (read == null) {
      read = reader.get();
      parts = read;
    }
    return read;
  }
}

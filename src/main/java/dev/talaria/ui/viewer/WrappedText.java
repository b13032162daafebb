package dev.talaria.ui.viewer;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A text cut into rows. It keeps the start of every 32nd row and finds the others on demand. */
final class WrappedText implements Rows {
  private static final int STRIDE = 32;

  private final Source source;
  private final Syntax syntax;
  private final int columns;
  private final List<RowCutter.Mark> marks = new ArrayList<>();
  private final int size;

  /** The rows cut last. Scrolling, searching and copying all ask for neighbours in turn. */
  private final AtomicReferenceArray<@Nullable Block> recent = new AtomicReferenceArray<>(8);

  private record Block(int number, List<Row> rows) {}

  WrappedText(Source source, Syntax syntax, int columns) {
    this.source = source;
    this.syntax = syntax;
    this.columns = columns;
    RowCutter cutter = new RowCutter(source, syntax, columns, RowCutter.Mark.START);
    int count = 0;
    for (; cutter.hasNext(); count++) {
      if (count % STRIDE == 0) {
        marks.add(cutter.mark());
      }
      cutter.skip();
    }
    size = count;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Row read(int index) {
    int number = index / STRIDE;
    Block block = recent.get(number % recent.length());
    if (block == null || block.number() != number) {
      block = cut(number);
      recent.set(number % recent.length(), block);
    }
    return block.rows().get(index % STRIDE);
  }

  private Block cut(int number) {
    RowCutter cutter = new RowCutter(source, syntax, columns, marks.get(number));
    List<Row> rows = new ArrayList<>();
    while (cutter.hasNext() && rows.size() < STRIDE) {
      rows.add(cutter.next());
    }
    return new Block(number, rows);
  }
}

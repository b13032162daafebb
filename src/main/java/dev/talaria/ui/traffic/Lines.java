package dev.talaria.ui.traffic;

import dev.talaria.recording.Recording;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The lines that a {@link Scanner} had found at one moment, at eight bytes each. */
final class Lines extends AbstractList<Line> implements RandomAccess {
  static final Lines NONE = new Lines(List.of(), Set.of(), new long[0], 0, new Object(), true);

  private final List<Recording> recordings;
  private final Set<Recording> live;
  private final long[] packed;
  private final int size;
  private final Object lineage;
  private final boolean complete;

  /** Of two with the same {@code lineage}, the later only has more lines at its end. */
  Lines(
      List<Recording> recordings,
      Set<Recording> live,
      long[] packed,
      int size,
      Object lineage,
      boolean complete) {
    this.recordings = recordings;
    this.live = live;
    this.packed = packed;
    this.size = size;
    this.lineage = lineage;
    this.complete = complete;
  }

  static long pack(int recording, int seq) {
    return ((long) recording << Integer.SIZE) | seq;
  }

  static Line unpack(List<Recording> recordings, long packed) {
    return new Line(recordings.get((int) (packed >> Integer.SIZE)), (int) packed);
  }

  @Override
  public Line get(int index) {
    return unpack(recordings, packed[Objects.checkIndex(index, size)]);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int indexOf(@Nullable Object other) {
    if (other instanceof Line(Recording recording, int seq)) {
      long wanted = pack(recordings.indexOf(recording), seq);
      for (int index = size - 1; index >= 0; index--) {
        if (packed[index] == wanted) {
          return index;
        }
      }
    }
    return -1;
  }

  boolean continues(Lines earlier) {
    return lineage.equals(earlier.lineage);
  }

  /** Whether every event so far has been looked at. */
  boolean complete() {
    return complete;
  }

  boolean merged() {
    return recordings.size() > 1;
  }

  boolean isLive(Recording recording) {
    return live.contains(recording);
  }

  List<Line> last(int count) {
    return subList(Math.max(0, size - count), size);
  }
}

package dev.talaria.ui.viewer;

/** What a {@link TextView} shows. Only the rows in view are ever asked for on the FX thread. */
public interface Rows {
  int size();

  /** Returns a row in full. It may block, so it is called in the background. */
  Row read(int index);

  /** Returns a row at once, or a stand-in while it is being fetched. */
  default Row peek(int index) {
    return read(index);
  }
}

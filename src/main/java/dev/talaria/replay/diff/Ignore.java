package dev.talaria.replay.diff;

/**
 * A path whose differences do not count.
 *
 * @param request the request that it is for, such as {@code tools/call clock}; empty for all
 */
public record Ignore(String request, PathPattern path) {
  public static Ignore everywhere(PathPattern path) {
    return new Ignore("", path);
  }

  /** Ignores a difference wherever this request has it, at any position of a list. */
  public static Ignore of(String request, Difference difference) {
    boolean wholeItem =
        !difference.path().steps().isEmpty() && difference.path().steps().getLast().isPosition();
    DiffPath path = difference.path();
    return new Ignore(request, PathPattern.parse(wholeItem ? path.toString() : path.anyIndex()));
  }

  public boolean hides(String asked, Difference difference) {
    return (request.isEmpty() || request.equals(asked)) && path.covers(difference.path());
  }

  @Override
  public String toString() {
    return request.isEmpty() ? path.toString() : path + " in " + request;
  }
}

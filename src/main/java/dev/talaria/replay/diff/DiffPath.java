package dev.talaria.replay.diff;

import dev.talaria.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.node.StringNode;

/**
 * A place inside a result, spelled as in {@code content[0].text} or {@code tools[add].title}. A
 * path goes on into a string that holds JSON.
 */
public record DiffPath(List<Step> steps) {
  public static final DiffPath ROOT = new DiffPath(List.of());
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_$@/:#+-]+");

  /**
   * One step down.
   *
   * @param name a key, an index, or the name by which an item of a list was matched
   * @param index the item's position, or -1 for a key
   */
  public record Step(String name, int index) {
    boolean isPosition() {
      return index >= 0 && name.equals(Integer.toString(index));
    }
  }

  public DiffPath {
    steps = List.copyOf(steps);
  }

  public DiffPath key(String key) {
    return then(new Step(key, -1));
  }

  public DiffPath index(int index) {
    return then(new Step(Integer.toString(index), index));
  }

  DiffPath then(Step step) {
    List<Step> longer = new ArrayList<>(steps);
    longer.add(step);
    return new DiffPath(longer);
  }

  /** The spelling with {@code *} for each position, which covers the other items of a list too. */
  String anyIndex() {
    return spell(true);
  }

  @Override
  public String toString() {
    return spell(false);
  }

  private String spell(boolean anyIndex) {
    StringBuilder text = new StringBuilder();
    for (Step step : steps) {
      if (!PLAIN.matcher(step.name()).matches()) {
        text.append('[').append(Json.write(StringNode.valueOf(step.name()))).append(']');
      } else if (step.index() >= 0) {
        text.append('[').append(anyIndex && step.isPosition() ? "*" : step.name()).append(']');
      } else {
        text.append(text.isEmpty() ? "" : ".").append(step.name());
      }
    }
    return text.toString();
  }
}

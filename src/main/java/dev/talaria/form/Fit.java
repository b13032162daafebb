package dev.talaria.form;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * How well a value suits one branch of a union. Less is better, and earlier components weigh more.
 *
 * @param ruledOut 1 if the type or a tag is wrong
 * @param strangers properties that the branch does not declare
 * @param violations rules that the value breaks
 * @param loose 1 if the branch declares no properties, so that a model wins over a map
 * @param converted children that are not strings, because typed text stays text where it can
 */
record Fit(int ruledOut, long strangers, int violations, int loose, long converted)
    implements Comparable<Fit> {
  private static final Comparator<Fit> SUITABILITY =
      Comparator.comparingInt(Fit::ruledOut)
          .thenComparingLong(Fit::strangers)
          .thenComparingInt(Fit::violations)
          .thenComparingInt(Fit::loose);

  static Fit of(Shape shape, JsonNode value, List<Violation> violations) {
    Set<String> names = Set.copyOf(shape.names());
    return new Fit(
        violations.stream().anyMatch(Violation::rulesOutBranch) ? 1 : 0,
        names.isEmpty() && shape.isMap()
            ? 0
            : value.propertyNames().stream().filter(name -> !names.contains(name)).count(),
        (int) violations.stream().map(Violation::path).distinct().count(),
        shape.kind() == Kind.ANY || (value.isObject() && names.isEmpty()) ? 1 : 0,
        value.values().stream().filter(child -> !child.isString()).count());
  }

  boolean isAsGoodAs(Fit other) {
    return SUITABILITY.compare(this, other) == 0;
  }

  @Override
  public int compareTo(Fit other) {
    return SUITABILITY.thenComparingLong(Fit::converted).compare(this, other);
  }
}

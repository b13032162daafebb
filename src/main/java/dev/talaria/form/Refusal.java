package dev.talaria.form;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One reason why a schema refuses a value.
 *
 * @param path relative to the value that was checked
 * @param wanted the types or values that would do, where that is the reason
 */
record Refusal(FieldPath path, Reason reason, String message, List<String> wanted) {
  private static final int LISTED = 12;

  /** How far the value is from what the schema describes. */
  enum Reason {
    TYPE,
    CHOICE,
    RULE
  }

  static Refusal rule(String message) {
    return new Refusal(FieldPath.ROOT, Reason.RULE, message, List.of());
  }

  static Refusal wanting(Reason reason, List<String> wanted) {
    return new Refusal(FieldPath.ROOT, reason, "Must be " + either(wanted), wanted);
  }

  private static String either(List<String> options) {
    if (options.size() > LISTED) {
      return String.join(", ", options.subList(0, LISTED))
          + " or one of "
          + (options.size() - LISTED)
          + " more";
    }
    return options.size() == 1
        ? options.getFirst()
        : String.join(", ", options.subList(0, options.size() - 1)) + " or " + options.getLast();
  }

  Refusal under(FieldPath parent) {
    return new Refusal(parent.then(path), reason, message, wanted);
  }

  Refusal under(String key) {
    return under(FieldPath.ROOT.key(key));
  }

  Problem problem() {
    return new Problem(path, message);
  }

  /** Whether it says that the value was meant for another branch: a wrong type or tag. */
  boolean rulesOutBranch() {
    return path.isRoot() ? reason != Reason.RULE : isWrongTag();
  }

  boolean isWrongTag() {
    return reason == Reason.CHOICE && path.steps().size() == 1 && wanted.size() == 1;
  }

  /** Explains why no branch of a union fits, by the branch that was most likely meant. */
  static List<Refusal> ofUnion(List<List<Refusal>> branches) {
    Optional<List<Refusal>> meant =
        branches.stream()
            .filter(branch -> branch.stream().noneMatch(Refusal::rulesOutBranch))
            .min(Comparator.comparingInt(List::size));
    if (meant.isPresent()) {
      return meant.get();
    }
    List<Refusal> decisive =
        branches.stream().flatMap(List::stream).filter(Refusal::rulesOutBranch).toList();
    Refusal lead =
        decisive.stream().filter(Refusal::isWrongTag).findFirst().orElse(decisive.get(0));
    List<String> wanted =
        decisive.stream()
            .filter(refusal -> refusal.path.equals(lead.path))
            .flatMap(refusal -> refusal.wanted.stream())
            .distinct()
            .toList();
    return List.of(wanted.isEmpty() ? lead : wanting(lead.reason, wanted).under(lead.path));
  }
}

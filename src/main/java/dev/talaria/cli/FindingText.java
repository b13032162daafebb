package dev.talaria.cli;

import dev.talaria.finding.Evidence;
import dev.talaria.finding.Finding;

/** A finding as {@code SEVERITY CODE: message}, with its fix below. */
final class FindingText {
  private FindingText() {}

  static String of(Finding finding) {
    StringBuilder text =
        new StringBuilder(finding.severity().label())
            .append(' ')
            .append(finding.code().label())
            .append(": ");
    text.append(indented(finding.message()));
    if (!finding.fix().isEmpty()) {
      text.append("\n  Fix: ").append(indented(finding.fix()));
    }
    for (Evidence evidence : finding.evidence()) {
      if (evidence instanceof Evidence.InFile where) {
        text.append("\n  At: ").append(where.file()).append(':').append(where.line());
      }
    }
    return text.toString();
  }

  private static String indented(String text) {
    return text.replace("\n", "\n    ");
  }
}

package dev.talaria.replay.report;

import dev.talaria.store.FileProblem;
import dev.talaria.text.Units;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** A suite of test cases as JUnit XML. It stays valid whatever text it is given. */
public record JUnitReport(String suite, List<Case> cases) {
  private static final int LONGEST_MESSAGE = 1000;
  private static final int LONGEST_DETAIL = 100_000;

  /** How a case ended. A failure is a wrong answer; an error is no answer. */
  public enum Outcome {
    PASSED,
    FAILURE,
    ERROR,
    SKIPPED
  }

  /**
   * One test case.
   *
   * @param message one line on why it did not pass
   * @param detail the whole story; for a case that passed, its output
   */
  public record Case(String name, Duration time, Outcome outcome, String message, String detail) {
    public static Case passed(String name, Duration time) {
      return new Case(name, time, Outcome.PASSED, "", "");
    }
  }

  public void write(Path file) throws FileProblem {
    try {
      Path folder = file.toAbsolutePath().getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.writeString(file, xml());
    } catch (IOException e) {
      throw FileProblem.of(file, e);
    }
  }

  String xml() {
    String totals =
        String.format(
            Locale.ROOT,
            "name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\" time=\"%s\"",
            Markup.attribute(suite),
            cases.size(),
            count(Outcome.FAILURE),
            count(Outcome.ERROR),
            count(Outcome.SKIPPED),
            seconds(cases.stream().map(Case::time).reduce(Duration.ZERO, Duration::plus)));
    StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.append("<testsuites>\n  <testsuite ").append(totals).append(">\n");
    for (Case each : cases) {
      xml.append(
          "    <testcase classname=\"%s\" name=\"%s\" time=\"%s\">%s</testcase>\n"
              .formatted(
                  Markup.attribute(suite),
                  Markup.attribute(each.name()),
                  seconds(each.time()),
                  body(each)));
    }
    return xml.append("  </testsuite>\n</testsuites>\n").toString();
  }

  private static String body(Case each) {
    String detail = Markup.text(Units.shorten(each.detail(), LONGEST_DETAIL));
    if (each.outcome() == Outcome.PASSED) {
      return detail.isEmpty() ? "" : "<system-out>" + detail + "</system-out>";
    }
    String tag = each.outcome().name().toLowerCase(Locale.ROOT);
    String message = Markup.attribute(Units.shorten(each.message(), LONGEST_MESSAGE));
    return "<%s message=\"%s\">%s</%s>".formatted(tag, message, detail, tag);
  }

  private long count(Outcome outcome) {
    return cases.stream().filter(each -> each.outcome() == outcome).count();
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
  }
}

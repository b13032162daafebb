package dev.talaria.diagnosis;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Picks out of a server's last words the lines that can say why it ended. */
final class CrashReport {
  private static final String TRACEBACK = "Traceback (most recent call last)";
  private static final Pattern OTHER_START =
      Pattern.compile("^(?:Exception in thread \"main\"|panic: |Unhandled exception\\.|\\^+\\s*$)");
  private static final Pattern CHAINED =
      Pattern.compile("^(?:The above exception was|During handling of the above)");
  private static final Pattern GRAVE = Pattern.compile("\\b(?:ERROR|FATAL|CRITICAL)\\b");
  private static final Pattern MILD =
      Pattern.compile("(?i)^.{0,60}\\b(?:warn(?:ing)?|info|debug|notice)\\b");
  private static final Pattern FAILING = Pattern.compile("(?i)error|exception|fatal");

  private CrashReport() {}

  /**
   * A server survived what it wrote before its runtime reported the crash, so of that only what it
   * logged as grave is kept. Mild log lines are left out too.
   */
  static List<StderrTail.Line> of(List<StderrTail.Line> lines) {
    int start = start(lines.stream().map(StderrTail.Line::text).toList());
    return IntStream.range(0, lines.size())
        .filter(at -> at >= start || GRAVE.matcher(lines.get(at).text()).find())
        .mapToObj(lines::get)
        .filter(line -> !MILD.matcher(line.text()).find() || FAILING.matcher(line.text()).find())
        .toList();
  }

  /** Whether a line opens a Python traceback. */
  static boolean opensTraceback(String line) {
    return line.contains(TRACEBACK);
  }

  /** Where the last report of an uncaught error begins, with the errors that led to it; else 0. */
  private static int start(List<String> lines) {
    boolean node = !lines.isEmpty() && lines.getLast().startsWith("Node.js v");
    for (int at = lines.size() - 1; at > 0; at--) {
      String line = lines.get(at);
      if (opensTraceback(line)
          ? !CHAINED.matcher(lines.get(at - 1)).find() && !line.matches("\\s*\\|.*")
          : OTHER_START.matcher(node ? line.strip() : line).find()) {
        return at;
      }
    }
    return 0;
  }
}

package dev.talaria.config;

import dev.talaria.config.syntax.Node;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * The keys in which a host writes what all hosts have in common. An empty key stands for a setting
 * that the host lacks.
 *
 * @param timeoutUnit the unit of both timeouts
 * @param include the dotted path of the list of tools to expose
 * @param exclude the dotted path of the list of tools to hide
 */
public record Spelling(
    String headers,
    String cwd,
    String timeout,
    String connectTimeout,
    ChronoUnit timeoutUnit,
    String include,
    String exclude) {

  public static Spelling of(Host host) {
    ChronoUnit seconds = ChronoUnit.SECONDS;
    ChronoUnit millis = ChronoUnit.MILLIS;
    return switch (host) {
      case HERMES, TALARIA ->
          new Spelling(
              "headers",
              "cwd",
              "timeout",
              "connect_timeout",
              seconds,
              "tools.include",
              "tools.exclude");
      case CLAUDE_DESKTOP -> new Spelling("headers", "", "", "", seconds, "", "");
      case CLAUDE_CODE -> new Spelling("headers", "", "timeout", "", millis, "", "");
      case CURSOR, VSCODE -> new Spelling("headers", "cwd", "", "", seconds, "", "");
      case WINDSURF -> new Spelling("headers", "", "", "", seconds, "", "disabledTools");
      case GEMINI ->
          new Spelling("headers", "cwd", "timeout", "", millis, "includeTools", "excludeTools");
      case CODEX ->
          new Spelling(
              "http_headers",
              "cwd",
              "tool_timeout_sec",
              "startup_timeout_sec",
              seconds,
              "enabled_tools",
              "disabled_tools");
      case ZED -> new Spelling("headers", "", "timeout", "", seconds, "", "");
    };
  }

  /** The key that turns an entry on or off. */
  public static String switchKey(Host host) {
    return switch (host) {
      case HERMES, TALARIA, CODEX, ZED -> "enabled";
      case WINDSURF -> "disabled";
      default -> "";
    };
  }

  /** The variables that Codex passes on. Each is a name, or a table that has one. */
  public static List<String> passedByCodex(Node entry) {
    return entry.get("env_vars").items().stream()
        .map(item -> item.get("name").string().orElse(item.text()))
        .toList();
  }

  /** A time as a plain number of some unit. */
  public static String amount(Duration time, ChronoUnit unit) {
    return BigDecimal.valueOf(time.toMillis(), unit == ChronoUnit.SECONDS ? 3 : 0)
        .stripTrailingZeros()
        .toPlainString();
  }
}

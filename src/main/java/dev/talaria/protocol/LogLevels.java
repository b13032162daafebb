package dev.talaria.protocol;

import java.util.List;

/** The levels of a server's log messages. */
public final class LogLevels {
  /** The least severe first. */
  public static final List<String> ALL =
      List.of("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency");

  private LogLevels() {}
}

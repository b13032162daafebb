package dev.talaria.config;

import java.util.Collection;
import java.util.List;

/** The names under which Hermes registers a server's tools. */
public final class ToolNames {
  private static final int LONGEST = 64;
  private static final int HASH_DIGITS = 8;

  private ToolNames() {}

  /** Today's name, such as {@code mcp__files__read_file}. */
  public static String registered(String server, String tool) {
    String name = "mcp__" + plain(server) + "__" + plain(tool);
    return name.length() <= LONGEST
        ? name
        : name.substring(0, LONGEST - HASH_DIGITS - 1)
            + "_"
            + Digest.of(name).substring(0, HASH_DIGITS);
  }

  /** The name in older releases, such as {@code mcp_files_read_file}. */
  static String older(String server, String tool) {
    return "mcp_" + plain(server) + "_" + plain(tool);
  }

  /**
   * Finds the tools that a name may mean: the one so named, or else those that Hermes registers
   * under it, today or in older releases. More than one is a collision.
   */
  public static List<String> lookUp(String server, String name, Collection<String> tools) {
    if (tools.contains(name)) {
      return List.of(name);
    }
    return tools.stream()
        .filter(tool -> registered(server, tool).equals(name) || older(server, tool).equals(name))
        .distinct()
        .toList();
  }

  static String plain(String part) {
    return part.replaceAll("\\W", "_");
  }
}

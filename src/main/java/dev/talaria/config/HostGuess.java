package dev.talaria.config;

import dev.talaria.config.syntax.Format;
import dev.talaria.config.syntax.Node;
import dev.talaria.config.syntax.Source;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells which host a file is for, from what it holds and, where that leaves a choice, its name. */
final class HostGuess {
  private HostGuess() {}

  static Host of(Source source, Format format, Node root) {
    if (format != Format.JSON || root.has(Host.HERMES.rootKey())) {
      return format == Format.TOML ? Host.CODEX : Host.HERMES;
    }
    Optional<Host> named = byName(source.file());
    if (root.has(Host.ZED.rootKey())) {
      return Host.ZED;
    }
    if (root.has(Host.VSCODE.rootKey()) || root.get("mcp").has("servers")) {
      return Host.VSCODE;
    }
    return named.orElseGet(() -> byContent(source.text(), root));
  }

  static Optional<Host> byName(Path file) {
    return switch (String.valueOf(file.getFileName())) {
      case "claude_desktop_config.json" -> Optional.of(Host.CLAUDE_DESKTOP);
      case ".claude.json" -> Optional.of(Host.CLAUDE_CODE);
      case "mcp_config.json" -> Optional.of(Host.WINDSURF);
      default -> Locations.projectOf(file).map(Map.Entry::getKey);
    };
  }

  /**
   * Six hosts share {@code mcpServers}. With no sign of another, the one that grants least wins.
   */
  private static Host byContent(String text, Node root) {
    Set<String> keys = new HashSet<>();
    Node servers = root.has("mcpServers") ? root.get("mcpServers") : root;
    servers.members().forEach(entry -> entry.value().members().forEach(key -> keys.add(key.key())));
    if (Stream.of("projects", "numStartups").anyMatch(root::has)) {
      return Host.CLAUDE_CODE;
    }
    if (Stream.of("globalShortcut", "preferences").anyMatch(root::has)) {
      return Host.CLAUDE_DESKTOP;
    }
    if (Stream.of("httpUrl", "includeTools", "excludeTools", "trust").anyMatch(keys::contains)
        || Stream.of("mcp", "ui", "general", "security", "theme").anyMatch(root::has)) {
      return Host.GEMINI;
    }
    if (Stream.of("serverUrl", "disabled", "disabledTools").anyMatch(keys::contains)) {
      return Host.WINDSURF;
    }
    if (Stream.of("${env:", "${userHome}", "${workspaceFolder").anyMatch(text::contains)
        || keys.contains("envFile")) {
      return Host.CURSOR;
    }
    if (keys.contains("cwd")) {
      return text.contains("$") || keys.contains("timeout") ? Host.GEMINI : Host.CURSOR;
    }
    if (keys.contains("type") || keys.contains("timeout") || text.contains("${")) {
      return Host.CLAUDE_CODE;
    }
    return keys.contains("url") ? Host.CURSOR : Host.CLAUDE_DESKTOP;
  }
}

package dev.talaria.config;

import dev.talaria.config.syntax.Format;
import java.util.Optional;

/** The programs whose configs Talaria opens. */
public enum Host {
  HERMES("hermes", "Hermes", Format.YAML, "mcp_servers"),
  CLAUDE_DESKTOP("claude-desktop", "Claude Desktop", Format.JSON, "mcpServers"),
  CLAUDE_CODE("claude-code", "Claude Code", Format.JSON, "mcpServers"),
  CURSOR("cursor", "Cursor", Format.JSON, "mcpServers"),
  VSCODE("vscode", "VS Code", Format.JSON, "servers"),
  WINDSURF("windsurf", "Windsurf", Format.JSON, "mcpServers"),
  GEMINI("gemini", "Gemini CLI", Format.JSON, "mcpServers"),
  CODEX("codex", "Codex", Format.TOML, "mcp_servers"),
  ZED("zed", "Zed", Format.JSON, "context_servers"),
  /** Talaria's own file, the demo and typed servers, which all follow Hermes's rules. */
  TALARIA("talaria", "Talaria", Format.YAML, "mcp_servers");

  private final String id;
  private final String label;
  private final Format format;
  private final String rootKey;

  Host(String id, String label, Format format, String rootKey) {
    this.id = id;
    this.label = label;
    this.format = format;
    this.rootKey = rootKey;
  }

  /** The spelling in a qualified name, such as {@code hermes:notes}. */
  public String id() {
    return id;
  }

  public String label() {
    return label;
  }

  public Format format() {
    return format;
  }

  /** The key that holds the servers. */
  public String rootKey() {
    return rootKey;
  }

  public boolean followsHermes() {
    return this == HERMES || this == TALARIA;
  }

  /** How the host spells a reference to a variable, if it expands any. */
  public Optional<String> reference(String variable) {
    return switch (this) {
      case HERMES, TALARIA, CLAUDE_CODE, GEMINI -> Optional.of("${" + variable + "}");
      case CURSOR, VSCODE, WINDSURF -> Optional.of("${env:" + variable + "}");
      case CLAUDE_DESKTOP, CODEX, ZED -> Optional.empty();
    };
  }
}

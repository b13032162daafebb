package dev.talaria.config;

import java.net.URI;
import java.util.List;
import java.util.Set;

/** Suggests a name for a server that has none. */
public final class ServerNames {
  private static final Set<String> RUNNERS =
      Set.of(
          "npx", "uvx", "uv", "bunx", "pnpm", "dlx", "run", "node", "deno", "python", "python3",
          "docker", "java", "cmd", "pipx");

  private ServerNames() {}

  public static String suggest(Definition definition) {
    return definition.isStdio() ? ofCommand(definition.words()) : ofUrl(definition.url());
  }

  /** Names a server after its package or script: {@code @scope/server-files@2} is {@code files}. */
  private static String ofCommand(List<String> words) {
    return words.stream()
        .filter(
            word -> !word.startsWith("-") && !word.equals("/c") && !word.matches("[A-Z_]+(=.*)?"))
        .map(word ->
            word.replaceFirst("^@([\\w-]+)/mcp(-server)?(@.*)?$", "$1")
                .replaceFirst(".*[/\\\\]", "")
                .replaceFirst("[@.:=].*", ""))
        .filter(word -> !word.isEmpty() && !RUNNERS.contains(word))
        .map(word ->
            word.replaceFirst("^(mcp[-_])?server[-_]|^mcp[-_]", "")
                .replaceFirst("[-_]mcp([-_]server)?$", ""))
        .findFirst()
        .orElse("server");
  }

  private static String ofUrl(String url) {
    return UrlTarget.url(url)
        .map(URI::getHost)
        .map(host ->
            host.matches("[\\d.]+|\\[.*|localhost")
                ? "local"
                : host.replaceFirst("^((mcp|api|www)\\.)+", "").replaceFirst("\\..*", ""))
        .orElse("server");
  }
}

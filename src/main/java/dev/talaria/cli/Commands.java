package dev.talaria.cli;

import java.util.List;

/** The commands, in the order in which the help lists them. */
final class Commands {
  static final List<String> NAMES =
      List.of(
          "list",
          "add",
          "configure",
          "copy",
          "remove",
          "approve",
          "login",
          "logout",
          "test",
          "tools",
          "resources",
          "prompts",
          "call",
          "read",
          "prompt",
          "send",
          "show",
          "export",
          "replay",
          "diff",
          "check",
          "mock",
          "proxy",
          "serve",
          "demo",
          "completion");

  private Commands() {}

  private static String className(String name) {
    return "dev.talaria.cli."
        + Character.toUpperCase(name.charAt(0))
        + name.substring(1)
        + "Command";
  }

  static Action create(String name) {
    try {
      return Class.forName(className(name))
          .asSubclass(Action.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}

package dev.talaria.cli;

import dev.talaria.store.Environment;
import dev.talaria.transport.auth.SignIn;
import dev.talaria.transport.auth.SignInPrompt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Prints the page to sign in at, and may open it. */
final class TerminalSignIn implements SignIn {
  private final Terminal terminal;
  private final boolean opensBrowser;

  private TerminalSignIn(Terminal terminal, boolean opensBrowser) {
    this.terminal = terminal;
    this.opensBrowser = opensBrowser;
  }

  /** For a command with another purpose: it opens nothing, and waits only for a person. */
  static SignIn inPassing(Terminal terminal) {
    return new SignIn() {
      @Override
      public void ask(SignInPrompt prompt) {
        printing(terminal).ask(prompt);
      }

      @Override
      public boolean attended() {
        return terminal.attended();
      }
    };
  }

  static SignIn printing(Terminal terminal) {
    return new TerminalSignIn(terminal, false);
  }

  static SignIn opening(Terminal terminal) {
    return new TerminalSignIn(terminal, true);
  }

  @Override
  public void ask(SignInPrompt prompt) {
    String url = prompt.url().toASCIIString();
    terminal.tell(
        "Sign in%s at this address. Talaria waits for the browser; Ctrl+C gives up.\n  %s"
            .formatted(prompt.scope().isEmpty() ? "" : " for \"" + prompt.scope() + "\"", url));
    if (opensBrowser) {
      open(terminal, url);
    }
  }

  /** Hands a web address to the browser. */
  static void open(Terminal terminal, String url) {
    List<String> command = new ArrayList<>(browser(terminal.environment()));
    command.add(url);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().putAll(terminal.environment().variables());
    try {
      builder.start().getOutputStream().close();
    } catch (IOException e) {
      terminal.tell("Could not run " + command.getFirst() + ", so open the address yourself.");
    }
  }

  /** No shell is involved, since the address comes from a server. */
  private static List<String> browser(Environment environment) {
    return environment
        .get("BROWSER")
        .map(List::of)
        .orElseGet(() ->
            switch (environment.os()) {
              case MAC -> List.of("open");
              case WINDOWS -> List.of("rundll32", "url.dll,FileProtocolHandler");
              case LINUX -> List.of("xdg-open");
            });
  }
}

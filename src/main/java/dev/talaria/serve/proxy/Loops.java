package dev.talaria.serve.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.talaria.config.ConfigException;
import dev.talaria.config.Target;
import dev.talaria.transport.web.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Refuses a proxy that would start or call itself. */
public final class Loops {
  private static final Pattern PROXY =
      Pattern.compile(
          "(?i)(?:^|[\\s/\\\\.'\"])talaria(?:\\.(?:main|jar|exe|cmd|bat))?['\"]? proxy(?:\\s|$)");
  private static final int MOST_ANCESTORS = 64;

  private Loops() {}

  public static void refuse(Target server, OptionalInt port) throws ConfigException {
    boolean loops =
        switch (server) {
          case Target.Command command ->
              PROXY.matcher(command.command() + " " + String.join(" ", command.args())).find()
                  || startedByItself();
          case Target.Url url ->
              Origin.of(url.url()).isLoopback()
                  && port.equals(OptionalInt.of(Origin.of(url.url()).port()));
        };
    if (loops) {
      throw new ConfigException(
          "The proxy would start itself: this server already goes through talaria proxy. Give the"
              + " server's own command or URL, as in: talaria proxy -- CMD ARG…");
    }
  }

  /**
   * A script may hide the loop, which then shows as this command line among the ancestors. One such
   * ancestor may be an installed launcher.
   */
  private static boolean startedByItself() {
    Optional<String> own = commandLine(ProcessHandle.current());
    return own.isPresent()
        && Stream.iterate(
                    ProcessHandle.current().parent(),
                    Optional::isPresent,
                    process -> process.flatMap(ProcessHandle::parent))
                .limit(MOST_ANCESTORS)
                .filter(ancestor -> ancestor.flatMap(Loops::commandLine).equals(own))
                .count()
            > 1;
  }

  /** On Linux the JDK cuts a long command line short. */
  private static Optional<String> commandLine(ProcessHandle process) {
    try {
      return Optional.of(
          Files.readString(Path.of("/proc", Long.toString(process.pid()), "cmdline"), ISO_8859_1));
    } catch (IOException notLinux) {
      return process.info().commandLine();
    }
  }
}

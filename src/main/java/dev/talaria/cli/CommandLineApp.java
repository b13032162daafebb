package dev.talaria.cli;

import dev.talaria.config.ConfigException;
import dev.talaria.recording.Credentials;
import dev.talaria.session.NoAnswer;
import dev.talaria.store.FileProblem;
import dev.talaria.store.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine;

/** Runs the command that the arguments name, and turns its outcome into an exit code. */
public final class CommandLineApp {
  /** Opens the window and returns when it is closed. */
  public interface Window {
    void open(Optional<Path> config, Optional<Path> recording) throws IOException;
  }

  private CommandLineApp() {}

  public static int run(Terminal terminal, Window window, String... args) {
    try {
      int exit = Arguments.command(window, args).run(terminal);
      requireOutput(terminal);
      return exit;
    } catch (CommandLine.ParameterException e) {
      terminal.tell(
          Credentials.redact(String.valueOf(e.getMessage()))
              + (Arguments.isOptionBeforeCommand(args)
                  ? "\nOptions go after the command. See "
                  : "\nSee ")
              + e.getCommandLine().getCommandSpec().qualifiedName()
              + " --help.");
      return Exit.USAGE;
    } catch (UsageException | ConfigException | IOException e) {
      terminal.tell(
          Credentials.redact(
              e instanceof IOException io && !(e instanceof FileProblem)
                  ? PrivateFiles.cause(io)
                  : String.valueOf(e.getMessage())));
      return Exit.USAGE;
    } catch (NoAnswer reportedAsFinding) {
      return Exit.NO_ANSWER;
    } catch (OutOfMemoryError e) {
      terminal.tell("Talaria ran out of memory. Raise the heap with TALARIA_OPTS=-Xmx2g.");
      return Exit.NO_ANSWER;
    } finally {
      terminal.flush();
    }
  }

  /**
   * A reader that has seen enough, as {@code head} has, closes its pipe, and that is no failure.
   */
  private static void requireOutput(Terminal terminal) throws UsageException {
    Optional<IOException> lost = terminal.lostOutput();
    if (lost.isPresent() && !String.valueOf(lost.get().getMessage()).contains("pipe")) {
      throw new UsageException("The output could not be written: " + lost.get().getMessage() + ".");
    }
  }
}

package dev.talaria.cli;

import dev.talaria.config.ConfigException;
import dev.talaria.recording.Credentials;
import dev.talaria.session.NoAnswer;
import dev.talaria.store.FileProblem;
import dev.talaria.store.PrivateFiles;
import dev.talaria.store.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;

/**
 * Parses the arguments, runs the command that they name, and turns its outcome into an exit code.
 */
public final class CommandLineApp {
  /** Opens the window and returns when it is closed. */
  public interface Window {
    void open(Optional<Path> config, Optional<Path> recording) throws IOException;
  }

  private CommandLineApp() {}

  public static int run(Terminal terminal, Window window, String... args) {
    try {
      if (args.length == 0) {
        // There is nothing to parse, and the parser would hold the window up noticeably.
        return new OpenCommand(window).run(terminal);
      }
      String[] words = commandFirst(args);
      CommandLine.ParseResult parsed = parser(window, words).parseArgs(words);
      CommandLine chosen = parsed.asCommandLineList().getLast();
      if (parsed.asCommandLineList().stream().anyMatch(CommandLine::isUsageHelpRequested)) {
        terminal.print(chosen.getUsageMessage(CommandLine.Help.Ansi.OFF));
        return Exit.OK;
      }
      if (parsed.isVersionHelpRequested()) {
        terminal.print("talaria " + Program.version());
        return Exit.OK;
      }
      int exit = chosen.<Action>getCommand().run(terminal);
      requireOutput(terminal);
      return exit;
    } catch (CommandLine.ParameterException e) {
      terminal.tell(
          Credentials.redact(String.valueOf(e.getMessage()))
              + (isOptionBeforeCommand(args) ? "\nOptions go after the command. See " : "\nSee ")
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

  /** Describing a command takes milliseconds, so only the one that is named is described. */
  static CommandLine parser(Window window, String... args) {
    CommandLine parser = new CommandLine(new OpenCommand(window));
    for (String name :
        args.length > 0 && Commands.NAMES.contains(args[0])
            ? List.of(args[0])
            : needsAll(args) ? Commands.NAMES : List.<String>of()) {
      parser.addSubcommand(name, Commands.create(name));
    }
    return parser
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(28);
  }

  private static boolean isOptionBeforeCommand(String[] args) {
    return commandFirst(args)[0].startsWith("-")
        && Stream.of(args).anyMatch(Commands.NAMES::contains);
  }

  private static boolean needsAll(String[] args) {
    return Stream.of(args).anyMatch(arg -> arg.equals("-h") || arg.equals("--help"));
  }

  /** Reads {@code --config FILE COMMAND} and {@code help COMMAND} as they are meant. */
  private static String[] commandFirst(String[] args) {
    List<String> words = new ArrayList<>(List.of(args));
    int after = args[0].equals("--config") ? 2 : args[0].startsWith("--config=") ? 1 : 0;
    if (after > 0 && args.length > after && Commands.NAMES.contains(args[after])) {
      words.addFirst(words.remove(after));
    } else if (args[0].equals("help")) {
      words.removeFirst();
      words.add("--help");
    }
    return words.toArray(String[]::new);
  }
}

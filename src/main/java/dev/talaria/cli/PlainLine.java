package dev.talaria.cli;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A command line with no option but {@code --json} and {@code --config FILE}, as most are. Reading
 * the commands' annotations takes picocli a large part of a short run, so such a line is read here.
 * Any other line, and any mistake, is left to picocli.
 */
record PlainLine(List<String> words, boolean json, Optional<Path> config) {

  /** A command that can be filled in without picocli. */
  interface Taker extends Action {
    /** Returns false if the line is not one that it takes. */
    boolean take(PlainLine line);
  }

  /** The command that the arguments name, filled in, if they are plain and it takes them. */
  static Optional<Action> command(CommandLineApp.Window window, String[] args) {
    boolean named = args.length > 0 && Commands.NAMES.contains(args[0]);
    Action command = named ? Commands.create(args[0]) : new OpenCommand(window);
    try {
      return command instanceof Taker taker
          ? read(args, named ? 1 : 0).filter(taker::take).map(_ -> command)
          : Optional.empty();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static Optional<PlainLine> read(String[] args, int from) {
    List<String> words = new ArrayList<>();
    boolean json = false;
    String config = null;
    for (int at = from; at < args.length; at++) {
      if (isWord(args[at])) {
        words.add(args[at]);
      } else if (args[at].equals("--json")) {
        json = true;
      } else if (args[at].equals("--config") && at + 1 < args.length && isWord(args[at + 1])) {
        config = args[++at];
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(new PlainLine(words, json, Optional.ofNullable(config).map(Path::of)));
  }

  private static boolean isWord(String arg) {
    return !arg.startsWith("-");
  }
}

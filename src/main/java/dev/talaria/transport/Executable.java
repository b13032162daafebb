package dev.talaria.transport;

import dev.talaria.config.Target;
import dev.talaria.finding.Code;
import dev.talaria.store.Environment;
import dev.talaria.text.Units;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the file that a command names, by the server's own PATH, or says why there is none. */
final class Executable {
  /** Where installers put programs that a terminal finds and a desktop application may not. */
  private static final List<String> USUAL_FOLDERS =
      List.of(
          ".local/bin",
          ".cargo/bin",
          "go/bin",
          ".bun/bin",
          ".deno/bin",
          ".volta/bin",
          ".pyenv/shims",
          ".asdf/shims",
          ".local/share/mise/shims",
          ".npm-global/bin",
          ".dotnet/tools",
          "miniconda3/bin",
          "bin",
          "AppData/Roaming/npm",
          "/opt/homebrew/bin",
          "/usr/local/bin",
          "/home/linuxbrew/.linuxbrew/bin",
          "/snap/bin",
          "/usr/bin");

  private static final int MOST_SPACES = 6;

  private final Target.Command target;
  private final Environment user;
  private final String command;

  Executable(Target.Command target, Environment user) {
    this.target = target;
    this.user = user;
    this.command = target.command();
  }

  Path find() throws TransportException {
    if (!Files.isDirectory(target.folder())) {
      throw failure(
          TransportCode.FOLDER_NOT_FOUND,
          "The server's working folder " + target.folder() + " does not exist.",
          "Correct cwd in the server's entry, or create the folder.");
    }
    List<Path> candidates = candidates(command, folders(variable("PATH")));
    Optional<Path> runnable = firstRunnable(candidates);
    if (runnable.isPresent()) {
      return runnable.get();
    }
    for (Path file : candidates) {
      if (Files.isRegularFile(file)) {
        throw failure(
            TransportCode.NOT_EXECUTABLE,
            file + " exists but has no execute permission.",
            "Run chmod +x on it, or make its interpreter the command and the file the first argument.");
      }
    }
    throw notFound();
  }

  private TransportException notFound() {
    String firstWord = command.split("\\s", 2)[0];
    if (!firstWord.equals(command)
        && firstRunnable(candidates(firstWord, folders(variable("PATH")))).isPresent()) {
      return failure(
          TransportCode.COMMAND_NOT_FOUND,
          "No program is called \""
              + command
              + "\": command holds arguments too, and hosts do not split it.",
          "Set command to \"" + firstWord + "\" and move the other words to args.");
    }
    Optional<String> whole = unsplit();
    if (whole.isPresent()) {
      return failure(
          TransportCode.COMMAND_NOT_FOUND,
          "There is no program at " + command + ": its path has been split at a space.",
          "Quote it in a command line, or set command to the whole path: " + whole.get());
    }
    if (isPath(command)) {
      return failure(
          TransportCode.COMMAND_NOT_FOUND,
          "There is no program at "
              + command
              + ", seen from the server's folder "
              + target.folder()
              + ".",
          "Give the program's absolute path as command, or set cwd to the folder that it is in.");
    }
    String missing = "\"" + command + "\" is not on the PATH that the server gets";
    return elsewhere()
        .map(found ->
            failure(
                    TransportCode.COMMAND_NOT_FOUND,
                    missing + ", but it is installed at " + found + ".",
                    "Use the absolute path, command: "
                        + found
                        + ". Desktop applications do not get your terminal's PATH.")
                .withRemedy("command", found.toString()))
        .orElseGet(() ->
            failure(
                TransportCode.COMMAND_NOT_FOUND,
                missing + ".",
                "Install it, check its spelling, or give its absolute path as command. The PATH is "
                    + Units.shorten(variable("PATH"), 400)));
  }

  /** The command joined with its first arguments, if that is a program. */
  private Optional<String> unsplit() {
    return IntStream.rangeClosed(
            1, isPath(command) ? Math.min(target.args().size(), MOST_SPACES) : 0)
        .mapToObj(count -> command + " " + String.join(" ", target.args().subList(0, count)))
        .filter(joined -> firstRunnable(candidates(joined, List.of())).isPresent())
        .findFirst();
  }

  private Optional<Path> elsewhere() {
    List<Path> folders = new ArrayList<>(folders(user.get("PATH").orElse("")));
    folders.add(target.folder());
    USUAL_FOLDERS.forEach(folder -> folders.add(user.userHome().resolve(folder)));
    File[] nodes = user.userHome().resolve(".nvm/versions/node").toFile().listFiles();
    Stream.ofNullable(nodes)
        .flatMap(Stream::of)
        .sorted(Comparator.reverseOrder())
        .forEach(node -> folders.add(node.toPath().resolve("bin")));
    return firstRunnable(candidates(command, folders))
        .or(() -> firstRunnable(candidates(command, loginShellFolders())));
  }

  private List<Path> loginShellFolders() {
    return user.get("SHELL")
        .flatMap(shell ->
            SystemPrograms.output(List.of(shell, "-lc", "printenv PATH"))
                .lines()
                .reduce((_, last) -> last))
        .map(this::folders)
        .orElse(List.of());
  }

  /** On Windows a name stands for each extension in PATHEXT, which finds shims such as npx.cmd. */
  private List<Path> candidates(String name, List<Path> folders) {
    List<String> names = new ArrayList<>();
    if (user.os() == Environment.Os.WINDOWS) {
      String extensions =
          variable("PATHEXT").isEmpty() ? ".COM;.EXE;.BAT;.CMD" : variable("PATHEXT");
      for (String extension : extensions.toLowerCase(Locale.ROOT).split(";", -1)) {
        names.add(name.toLowerCase(Locale.ROOT).endsWith(extension) ? name : name + extension);
      }
    } else {
      names.add(name);
    }
    return (isPath(name) ? List.of(target.folder()) : folders)
        .stream().flatMap(folder -> names.stream().flatMap(each -> resolve(folder, each))).toList();
  }

  private List<Path> folders(String path) {
    return Stream.of(path.split(user.os() == Environment.Os.WINDOWS ? ";" : ":"))
        .filter(folder -> !folder.isEmpty())
        .flatMap(folder -> resolve(target.folder(), folder))
        .toList();
  }

  private static Stream<Path> resolve(Path folder, String name) {
    try {
      return Stream.of(folder.resolve(name));
    } catch (InvalidPathException e) {
      return Stream.empty();
    }
  }

  private static Optional<Path> firstRunnable(List<Path> files) {
    return files.stream()
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  private static boolean isPath(String name) {
    return name.contains("/") || name.contains("\\");
  }

  private String variable(String name) {
    return new Environment(target.environment(), user.userHome(), target.folder(), user.os())
        .get(name)
        .orElse("");
  }

  private static TransportException failure(Code code, String message, String fix) {
    return new TransportException(TransportException.Sort.PERMANENT, code, message, fix);
  }
}

package dev.talaria.ui.overview;

import dev.talaria.config.ConfigException;
import dev.talaria.config.ServerEntry;
import dev.talaria.config.Target;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Guesses where a server's source is, to offer that folder for watching. */
final class SourceFolder {
  private static final Pattern SCRIPT =
      Pattern.compile(".*\\.(py|[cm]?[jt]s|jar|java|rb|go|php|dll|sh)");

  private SourceFolder() {}

  /** The folder of the script that it runs, or else the one that its entry names. */
  static Optional<Path> of(ServerEntry entry) {
    try {
      if (!entry.isDemo() && entry.launch().target() instanceof Target.Command command) {
        return Stream.concat(command.args().stream(), Stream.of(command.command()))
            .filter(word -> SCRIPT.matcher(word).matches())
            .map(command.folder()::resolve)
            .filter(Files::isRegularFile)
            .flatMap(script -> Stream.ofNullable(script.normalize().getParent()))
            .findFirst()
            .or(() ->
                Optional.of(command.folder()).filter(_ -> !entry.definition().cwd().isEmpty()));
      }
    } catch (ConfigException | InvalidPathException noGuess) {
      // The user chooses.
    }
    return Optional.empty();
  }
}

package dev.talaria.cli;

import dev.talaria.config.ConfigException;
import dev.talaria.config.Location;
import dev.talaria.config.ServerEntry;
import dev.talaria.config.edit.Edits;
import dev.talaria.store.FileProblem;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code talaria copy}. */
@Command(
    name = "copy",
    description = "Copy a server to another host, in that host's spelling, or duplicate it.")
final class CopyCommand implements Action {
  @Parameters(index = "0", paramLabel = "NAME", description = EditOptions.NAME)
  private String name = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NEW_NAME",
      description = "The copy's name.")
  private @Nullable String newName;

  @Option(names = "--to", paramLabel = "HOST", description = EditOptions.HOST)
  private @Nullable String host;

  @Mixin private EditOptions editing;

  @Override
  public int run(Terminal terminal) throws UsageException, ConfigException, FileProblem {
    if (host == null && newName == null) {
      throw new UsageException("Give --to HOST, or a new name for a duplicate.");
    }
    ServerEntry entry = editing.entry(terminal, name);
    Location to =
        host == null
            ? entry.origin().orElseThrow().document().location()
            : EditOptions.place(terminal, host);
    String copy = newName == null ? entry.name() : newName;
    return editing.write(terminal, Edits.copy(entry, to, copy), "Added", copy);
  }
}

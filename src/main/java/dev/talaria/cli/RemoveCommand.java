package dev.talaria.cli;

import dev.talaria.config.ConfigException;
import dev.talaria.config.ServerEntry;
import dev.talaria.config.edit.Edits;
import dev.talaria.store.FileProblem;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code talaria remove}. */
@Command(name = "remove", description = "Remove a server's entry.")
final class RemoveCommand implements Action {
  @Parameters(paramLabel = "NAME", description = EditOptions.NAME)
  private String name = "";

  @Mixin private EditOptions editing;

  @Override
  public int run(Terminal terminal) throws ConfigException, FileProblem {
    ServerEntry entry = editing.entry(terminal, name);
    return editing.write(terminal, Edits.remove(entry), "Removed", entry.name());
  }
}

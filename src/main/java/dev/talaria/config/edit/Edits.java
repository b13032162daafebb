package dev.talaria.config.edit;

import dev.talaria.config.ConfigException;
import dev.talaria.config.Definition;
import dev.talaria.config.Document;
import dev.talaria.config.Location;
import dev.talaria.config.Paste;
import dev.talaria.config.Provenance;
import dev.talaria.config.ServerEntry;
import dev.talaria.config.syntax.KeyPaths;
import dev.talaria.config.syntax.Source;
import dev.talaria.json.Json;
import dev.talaria.store.Environment;
import dev.talaria.store.FileProblem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * Works out edits to hosts' files. Each reads the file afresh, and none writes before it is
 * applied.
 */
public final class Edits {
  private Edits() {}

  /** The host and place of a file named by the user, which may not exist yet. */
  public static Location locate(Path file, Environment environment) throws FileProblem {
    return Document.recognise(
            readOrEmpty(environment.workingFolder().resolve(file).normalize(), environment))
        .location();
  }

  /** Starts changing an entry. */
  public static EntryDraft of(ServerEntry entry) throws FileProblem, ConfigException {
    Provenance origin =
        entry
            .origin()
            .orElseThrow(() ->
                new ConfigException(entry.name() + " is in no file, so there is nothing to edit."));
    Document known = origin.document();
    Document now =
        known.source().isCurrent()
            ? known
            : known.with(Source.read(known.location().file(), entry.environment()));
    if (!Json.same(now.root().get(origin.path()).toJson(), origin.member().value().toJson())) {
      throw new FileProblem(
          now.location().file(),
          entry.line(),
          entry.name() + " has changed since it was read. Make the edit again.");
    }
    return new EntryDraft(entry.environment(), now, origin.path());
  }

  public static Change remove(ServerEntry entry) throws FileProblem, ConfigException {
    return of(entry).remove().reversal();
  }

  public static Change add(Location to, String name, Definition definition, Environment environment)
      throws FileProblem, ConfigException {
    return add(to, new Paste.Server(name, definition, to.host()), environment);
  }

  /** Adds a pasted server. Its other keys come along if the snippet was written for this host. */
  public static Change add(Location to, Paste.Server server, Environment environment)
      throws FileProblem, ConfigException {
    ObjectNode entry =
        (ObjectNode) blank(to, environment).define(server.definition()).written().toJson();
    List<String> own = Translation.ownKeys(server.spelledFor(), server.written());
    boolean alike = Translation.alike(server.spelledFor(), to.host());
    if (alike) {
      own.forEach(key -> entry.set(key, server.written().get(key).toJson()));
    }
    return added(fresh(to, server.name(), environment).put(entry))
        .withNotes(Translation.lost(alike ? List.of() : own, to.host()));
  }

  public static Change enable(ServerEntry entry, boolean on) throws FileProblem, ConfigException {
    Change change = of(entry).enable(on).change();
    if (change.entry().filter(changed -> changed.enabled() != on).isPresent()) {
      throw new ConfigException(
          entry.name()
              + " is turned off elsewhere in "
              + entry.host().label()
              + "'s settings. Turn it on there.");
    }
    return change;
  }

  /** Copies an entry to a file of any host, or under another name to its own. */
  public static Change copy(ServerEntry entry, Location to, String name)
      throws FileProblem, ConfigException {
    EntryDraft draft = fresh(to, name, entry.environment());

    Translation translation = new Translation(entry, to);
    if (Translation.alike(entry.host(), to.host()) && entry.origin().isPresent()) {
      draft.put(entry.origin().get().member().value().toJson());
    } else {
      EntryDraft spelled = blank(to, entry.environment());
      translation.writeTo(spelled);
      draft.put(spelled.written().toJson());
    }
    return added(draft).withNotes(translation.notes());
  }

  /**
   * An entry in an empty file. A new one is spelled out there, so that a large file is spliced
   * once.
   */
  private static EntryDraft blank(Location to, Environment environment) throws FileProblem {
    return new EntryDraft(
        environment,
        Document.read(to, Source.of(to.file(), "")),
        List.of(to.host().rootKey(), "new"));
  }

  private static Change added(EntryDraft draft) throws FileProblem {
    return draft.change(Optional.of(draft.next().remove().text()));
  }

  private static EntryDraft fresh(Location to, String name, Environment environment)
      throws FileProblem, ConfigException {
    Document document = Document.readAsWritten(to, readOrEmpty(to.file(), environment));
    requireFree(document, document.serversPath(), name);
    return new EntryDraft(environment, document, KeyPaths.plus(document.serversPath(), name));
  }

  static void requireFree(Document document, List<String> section, String name)
      throws ConfigException {
    if (name.isBlank()
        || !name.equals(name.strip())
        || name.chars().anyMatch(Character::isISOControl)
        || name.equals("<<")) {
      throw new ConfigException(
          "A server's name is one line of text, with no space at either end.");
    }
    if (name.equals(ServerEntry.DEMO)) {
      throw new ConfigException("demo always means the built-in server. Choose another name.");
    }
    if (document.root().get(section).has(name)) {
      throw new ConfigException(
          document.location().file()
              + " already has a server named "
              + name
              + ". Change that one, or choose another name.");
    }
  }

  static Source readOrEmpty(Path file, Environment environment) throws FileProblem {
    return Files.exists(file) ? Source.read(file, environment) : Source.of(file, "");
  }
}

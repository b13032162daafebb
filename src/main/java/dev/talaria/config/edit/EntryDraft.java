package dev.talaria.config.edit;

import dev.talaria.config.ConfigException;
import dev.talaria.config.Definition;
import dev.talaria.config.Document;
import dev.talaria.config.Host;
import dev.talaria.config.Spelling;
import dev.talaria.config.syntax.KeyPaths;
import dev.talaria.config.syntax.Node;
import dev.talaria.config.syntax.TreeEditor;
import dev.talaria.finding.Remedy;
import dev.talaria.json.Json;
import dev.talaria.store.Environment;
import dev.talaria.store.FileProblem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** Changes to one entry, gathered into one {@link Change}. {@link Edits} starts a draft. */
public final class EntryDraft {
  private final Environment environment;
  private final Document document;
  private final TreeEditor editor;
  private final Host host;
  private List<String> path;

  EntryDraft(Environment environment, Document document, List<String> path) throws FileProblem {
    this.environment = environment;
    this.document = document;
    this.editor = new TreeEditor(document.source(), document.format(), document.root());
    this.host = document.host();
    this.path = path;
  }

  /** The entry as it now stands. */
  Definition definition() {
    return Definition.read(host, editor.get(path));
  }

  /** Makes the entry say this. Keys that a definition does not cover stay as they are. */
  public EntryDraft define(Definition definition) throws FileProblem, ConfigException {
    new EntryWriter(editor, host, path).write(definition);
    return this;
  }

  /**
   * Sets a key in the host's own spelling and units, such as {@code timeout} or {@code env.PORT}.
   */
  public EntryDraft set(String key, String text) throws FileProblem, ConfigException {
    KeyValues keyValues = new KeyValues(host);
    if (key.equals("enabled") && !Spelling.switchKey(host).equals(key)) {
      return enable(KeyValues.flag(key, text));
    }
    editor.set(KeyPaths.plus(path, keyValues.path(key)), keyValues.value(key, text));
    return this;
  }

  public EntryDraft unset(String key) throws FileProblem, ConfigException {
    new EntryWriter(editor, host, path).unset(new KeyValues(host).path(key));
    return this;
  }

  /**
   * Whether a host's file can say what a remedy sets. Not every host has references to variables.
   */
  public static boolean canSay(Host host, Remedy.SetKey remedy) {
    return host.reference("").isPresent()
        || !remedy.value().contains("${")
        || (host == Host.CODEX && remedy.key().startsWith("env."));
  }

  /** Applies a finding's remedy, which is in Hermes's spelling whatever the host. */
  public EntryDraft remedy(Remedy.SetKey remedy) throws FileProblem, ConfigException {
    Definition now = definition();
    String value = VariableSpelling.respell(remedy.value(), Host.HERMES, host);
    if (host.reference("").isEmpty() && value.contains("${")) {
      if (!canSay(host, remedy)) {
        throw new ConfigException(
            host.label() + " expands no variables. Edit the server and give the value itself.");
      }
      return pass(remedy.key().substring("env.".length()));
    }
    return remedy.key().equals("url")
        ? define(now.withUrl(now.transport(), value))
        : set(remedy.key().replaceFirst("^headers\\.", Spelling.of(host).headers() + "."), value);
  }

  private EntryDraft pass(String variable) throws FileProblem {
    List<String> key = KeyPaths.plus(path, "env_vars");
    editor.set(
        key,
        (editor.get(key).toJson() instanceof ArrayNode names ? names : Json.array()).add(variable));
    return this;
  }

  EntryDraft enable(boolean on) throws FileProblem, ConfigException {
    if (host != Host.GEMINI) {
      return define(definition().withEnabled(on));
    }
    List<String> list = List.of("mcp", "excluded");
    List<String> excluded = new ArrayList<>(editor.get(list).strings());
    if (on
        ? excluded.removeIf(path.getLast()::equalsIgnoreCase)
        : !excluded.contains(path.getLast()) && excluded.add(path.getLast())) {
      editor.set(list, Json.array(excluded));
    }
    return this;
  }

  public EntryDraft rename(String name) throws FileProblem, ConfigException {
    if (!name.equals(path.getLast())) {
      List<String> section = KeyPaths.parent(path);
      Edits.requireFree(document, section, name);
      editor.rename(path, name);
      path = KeyPaths.plus(section, name);
    }
    return this;
  }

  /** Checks the outcome and gives the change, which is still to be applied. */
  public Change change() throws FileProblem, ConfigException {
    if (!definition().isComplete()
        && Definition.read(host, document.root().get(path)).isComplete()) {
      throw new ConfigException(
          path.getLast() + " would have neither a command nor a URL. Nothing was changed.");
    }
    return change(Optional.empty());
  }

  /** The change, with what its opposite would leave. */
  Change change(Optional<String> residue) throws FileProblem {
    return new Change(environment, document, outcome(), path, residue);
  }

  /** The change of an edit that is another's opposite, which restores the text from before that. */
  Change reversal() throws FileProblem {
    Document edited = outcome();
    String restored =
        new Reversals(environment).restore(document.location().file(), edited.source().text());
    Document after = restored.equals(edited.source().text()) ? edited : document.with(restored);
    return new Change(environment, document, after, path, Optional.empty());
  }

  /** A further draft, starting from this one's outcome. */
  EntryDraft next() throws FileProblem {
    return new EntryDraft(environment, outcome(), path);
  }

  EntryDraft put(JsonNode entry) throws FileProblem {
    editor.set(path, entry);
    return this;
  }

  EntryDraft remove() throws FileProblem {
    editor.remove(path);
    return this;
  }

  Node written() {
    return editor.get(path);
  }

  String text() throws FileProblem {
    return editor.result().text();
  }

  private Document outcome() throws FileProblem {
    return new Document(
        document.location(), editor.result(), document.format(), editor.get(List.of()));
  }
}

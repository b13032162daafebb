package dev.talaria.cli;

import dev.talaria.calls.CallBook;
import dev.talaria.form.Schema;
import dev.talaria.json.Json;
import dev.talaria.store.FileProblem;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** Lets {@code talaria call} use the saved calls that the window shows. */
final class SavedCallOptions {
  @Option(
      names = "--saved",
      paramLabel = "NAME",
      description = "Start from the arguments of a saved call. WORDs change them.")
  private @Nullable String from;

  @Option(
      names = "--save-as",
      paramLabel = "NAME",
      description = "Also save this call under a name.")
  private @Nullable String as;

  /** The arguments that the words are applied to. */
  JsonNode start(Terminal terminal, Visit visit, String tool) throws FileProblem, UsageException {
    if (from == null) {
      return Json.object();
    }
    Map<String, JsonNode> saved =
        book(terminal, visit).read().getOrDefault(tool, CallBook.Page.BLANK).saved();
    JsonNode arguments = saved.get(from);
    if (arguments == null) {
      String known =
          saved.isEmpty()
              ? "Save one in the window, or with --save-as NAME."
              : "Its saved calls: " + String.join(", ", saved.keySet()) + ".";
      throw new UsageException(tool + " has no saved call named \"" + from + "\". " + known);
    }
    return CallBook.unmask(arguments, visit.session().recorder().secrets());
  }

  void saveIfAsked(Terminal terminal, Visit visit, String tool, Schema schema, JsonNode arguments)
      throws FileProblem, UsageException {
    if (as == null) {
      return;
    }
    if (as.isBlank()) {
      throw new UsageException("--save-as needs a name.");
    }
    book(terminal, visit)
        .save(tool, as, new CallBook.Kept(schema, visit.session().recorder().secrets(), arguments));
  }

  private static CallBook book(Terminal terminal, Visit visit) {
    return new CallBook(terminal.environment(), visit.entry().qualifiedName());
  }
}

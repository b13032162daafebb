package dev.talaria.ui.checks;

import dev.talaria.config.ServerEntry;
import dev.talaria.config.syntax.Source;
import dev.talaria.replay.check.DemoCheck;
import dev.talaria.store.FileProblem;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Preferences;
import dev.talaria.ui.model.ServerModel;
import dev.talaria.ui.model.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The check in a server's editor, with its file. Both outlast the window. */
final class CheckDraft {
  private static final int LONGEST_REMEMBERED = 200_000;
  private static final Path UNSAVED = Path.of("check.yaml");

  final StringProperty text = new SimpleStringProperty("");
  final ObjectProperty<Optional<Path>> file = new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Source> original =
      new SimpleObjectProperty<>(Source.of(UNSAVED, ""));
  final BooleanBinding edited =
      Bindings.createBooleanBinding(
          () -> !text.get().equals(editable(original.get())), text, original);

  private final Workspace workspace;
  private final Consumer<Throwable> failed;

  CheckDraft(ServerModel server, Workspace workspace, Consumer<Throwable> failed) {
    this.workspace = workspace;
    this.failed = failed;
    Preferences preferences = workspace.preferences();
    String fileKey = "check.file." + server.key();
    String draftKey = "check.draft." + server.key();
    String path = preferences.text(fileKey, "");
    String draft = preferences.text(draftKey, "");
    if (!path.isEmpty()) {
      load(Path.of(path), draft);
    } else if (!draft.isEmpty()) {
      text.set(draft);
    } else if (server.entry().filter(ServerEntry::isDemo).isPresent()) {
      Fx.background(DemoCheck::source, source -> take(source, ""), failed);
    }
    file.subscribe((_, now) -> preferences.set(fileKey, now.map(Path::toString).orElse("")));
    Runnable remember =
        () ->
            preferences.set(
                draftKey,
                edited.get() && text.get().length() <= LONGEST_REMEMBERED ? text.get() : "");
    text.subscribe((_, _) -> remember.run());
    original.subscribe((_, _) -> remember.run());
  }

  /** A text area knows only line feeds. */
  private static String editable(Source source) {
    return source.text().replace("\r\n", "\n").replace('\r', '\n');
  }

  /** The text as it stands, for the reader. */
  Source source() {
    return Source.of(file.get().map(Path::getFileName).orElse(UNSAVED), text.get());
  }

  /** Starts on a check that has no file yet. */
  void begin(String yaml) {
    file.set(Optional.empty());
    original.set(Source.of(UNSAVED, ""));
    text.set(yaml);
  }

  void open(Path chosen) {
    load(chosen, "");
  }

  private void load(Path chosen, String draft) {
    Fx.background(
        () -> Source.read(chosen, workspace.environment()),
        source -> {
          file.set(Optional.of(chosen));
          take(source, draft);
        },
        failure -> {
          if (!draft.isEmpty()) {
            text.set(draft);
          }
          failed.accept(failure);
        });
  }

  private void take(Source source, String draft) {
    original.set(source);
    text.set(draft.isEmpty() ? editable(source) : draft);
  }

  /** Writes in the file's own encoding and line ends, unless another program has changed it. */
  void save(Path to, Runnable saved) {
    Source before = original.get();
    boolean sameFile = file.get().equals(Optional.of(to));
    Source after =
        sameFile
            ? before.with(text.get().replace("\n", before.lineEnd()))
            : Source.of(to, text.get());
    Fx.background(
        () -> {
          if (sameFile
              && Files.exists(to)
              && !Source.read(to, workspace.environment()).text().equals(before.text())) {
            throw new FileProblem(
                to,
                0,
                "it has changed since it was opened. Open it again, or save under another name.");
          }
          return Files.write(to, after.bytes());
        },
        _ -> {
          file.set(Optional.of(to));
          original.set(after);
          saved.run();
        },
        failed);
  }
}

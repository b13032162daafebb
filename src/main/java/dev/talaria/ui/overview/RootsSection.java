package dev.talaria.ui.overview;

import dev.talaria.ui.base.Desktop;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.SelectableText;
import dev.talaria.ui.model.ServerModel;
import dev.talaria.ui.model.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** The folders that the server is told it may work in. */
public final class RootsSection extends Section {
  private final ServerModel server;
  private final Workspace workspace;

  public RootsSection(ServerModel server, Workspace workspace) {
    super("Roots");
    this.server = server;
    this.workspace = workspace;
    if (!server.isRecording()) {
      show();
    }
  }

  private void show() {
    List<Node> rows = new ArrayList<>();
    for (Path root : server.settings().roots()) {
      rows.add(
          Nodes.row(
              Nodes.grow(new SelectableText(root.toString(), "mono")),
              Nodes.iconButton(
                  Feather.X,
                  "Remove the root " + root.getFileName(),
                  () -> change(roots -> roots.remove(root)))));
    }
    Button add = Nodes.button("Add a folder…", this::add, "small");
    rows.add(
        rows.isEmpty()
            ? Nodes.row(add, Nodes.label("A server that asks gets no folders", "caption"))
            : add);
    setContent(rows.toArray(Node[]::new));
  }

  private void add() {
    Desktop.of(this)
        .chooseFolder("Add a root")
        .ifPresent(folder -> change(roots -> roots.add(folder)));
  }

  private void change(Consumer<Set<Path>> edit) {
    Set<Path> edited = new LinkedHashSet<>(server.settings().roots());
    edit.accept(edited);
    List<Path> roots = List.copyOf(edited);
    server.settings().setRoots(roots);
    server
        .session()
        .ifPresent(session -> Fx.background(() -> session.setRoots(roots), workspace::report));
    show();
  }
}

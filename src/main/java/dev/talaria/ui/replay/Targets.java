package dev.talaria.ui.replay;

import dev.talaria.config.CommandWords;
import dev.talaria.config.KnownSecrets;
import dev.talaria.config.edit.Proxying;
import dev.talaria.ui.model.ServerModel;
import dev.talaria.ui.model.Workspace;
import java.util.List;
import javafx.scene.control.ComboBox;

/** The servers to which something that was recorded can be sent. */
public final class Targets {
  private Targets() {}

  /**
   * Lists them, and chooses the source's own. A recording's header only picks among the servers
   * that the user has; it never adds one.
   */
  public static void offer(ComboBox<ServerModel> target, ServerModel source, Workspace workspace) {
    target.setConverter(
        new Captions<>(server ->
            server
                .entry()
                .flatMap(entry ->
                    workspace
                        .catalog()
                        .filter(_ -> entry.file().isPresent())
                        .map(catalog -> catalog.shortestName(entry)))
                .orElse(server.name())));
    target.setItems(workspace.servers());
    List<ServerModel> alike =
        workspace.servers().stream()
            .filter(server ->
                source.isRecording()
                    ? goesBy(server, source.recording().orElseThrow().header().server())
                    : server.equals(source))
            .toList();
    if (alike.size() == 1) {
      target.setValue(alike.getFirst());
    }
  }

  /** A watched entry's recordings are named after the command behind the proxy. */
  private static boolean goesBy(ServerModel server, String name) {
    return server.name().equals(name)
        || server
            .entry()
            .filter(Proxying::isWatched)
            .map(entry -> KnownSecrets.mask(Proxying.serverWords(entry.definition().words())))
            .filter(words -> CommandWords.join(words).equals(name))
            .isPresent();
  }
}

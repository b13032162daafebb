package dev.talaria.ui.signin;

import dev.talaria.config.Launch;
import dev.talaria.config.ServerEntry;
import dev.talaria.config.Target;
import dev.talaria.session.Session;
import dev.talaria.transport.auth.TokenStore;
import dev.talaria.ui.base.Desktop;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Toast;
import dev.talaria.ui.model.ServerModel;
import dev.talaria.ui.model.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;

/** What can be done about one server's sign-in, from its menu, the palette and the overview. */
public final class SignInActions {
  private final ServerModel server;
  private final Workspace workspace;
  private final Node inWindow;

  public SignInActions(ServerModel server, Workspace workspace, Node inWindow) {
    this.server = server;
    this.workspace = workspace;
    this.inWindow = inWindow;
  }

  static boolean isHttp(ServerModel server) {
    return server.entry().filter(entry -> !entry.transport().equals("stdio")).isPresent();
  }

  public List<MenuItem> menu() {
    List<MenuItem> items = new ArrayList<>();
    server
        .signIn()
        .prompt()
        .ifPresent(prompt ->
            items.add(
                Nodes.item(
                    "Sign in with browser", () -> Desktop.of(inWindow).browse(prompt.url()))));
    if (isHttp(server)) {
      items.add(Nodes.item("Sign out", this::signOut));
    }
    return items;
  }

  /** Finds where the server is: as it was last reached, else as its entry says. It may block. */
  Callable<Optional<Target.Url>> target() {
    Optional<Launch> launched = server.session().map(Session::launch);
    ServerEntry entry = server.entry().orElseThrow();
    return () -> {
      Launch launch = launched.isPresent() ? launched.get() : entry.launch();
      return launch.target() instanceof Target.Url url ? Optional.of(url) : Optional.empty();
    };
  }

  TokenStore tokens() {
    return new TokenStore(workspace.environment());
  }

  void signOut() {
    Callable<Optional<Target.Url>> target = target();
    Fx.background(
        () -> tokens().signOut(target.call().orElseThrow().url()),
        removed -> {
          Toast.show(inWindow, removed ? "Signed out" : "This server has no sign-in");
          if (removed) {
            letGo();
          }
        },
        failure -> {
          workspace.report(failure);
          letGo();
        });
  }

  /** A connection holds its token in memory, so it ends too. */
  private void letGo() {
    server.disconnect();
    server.signIn().tokensChanged();
  }
}

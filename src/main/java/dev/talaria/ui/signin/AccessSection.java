package dev.talaria.ui.signin;

import dev.talaria.config.Target;
import dev.talaria.recording.Kind;
import dev.talaria.transport.auth.TokenStore;
import dev.talaria.ui.base.Badge;
import dev.talaria.ui.base.Facts;
import dev.talaria.ui.base.Latest;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Tone;
import dev.talaria.ui.model.ServerModel;
import dev.talaria.ui.model.Workspace;
import dev.talaria.ui.overview.Section;
import dev.talaria.ui.viewer.Glyphs;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** The overview's account of an HTTP server's certificates, its sign-in, and where tokens are. */
public final class AccessSection extends Section {
  private final ServerModel server;
  private final SignInActions actions;
  private final Latest reads = new Latest();
  private @Nullable Access shown;

  private record Access(Target.Url target, Optional<TokenStore.Summary> signIn) {}

  public AccessSection(ServerModel server, Workspace workspace) {
    super("Access");
    this.server = server;
    this.actions = new SignInActions(server, workspace, this);
    server.entryProperty().subscribe(() -> read());
    server.signIn().tokenChangesProperty().subscribe(() -> read());
    // Tokens are stored between two exchanges, so a new exchange is the sign to look again.
    server
        .revisionProperty()
        .map(_ -> server.recording().map(it -> it.count(Kind.HTTP)).orElse(0))
        // Not isNotNull(): the scene property would hold that weakly, and it would be collected.
        .when(sceneProperty().map(_ -> true))
        .subscribe(_ -> read());
  }

  private void read() {
    if (!SignInActions.isHttp(server)) {
      replace();
      return;
    }
    Callable<Optional<Target.Url>> target = actions.target();
    reads.run(
        () -> {
          Target.Url url = target.call().orElseThrow();
          return new Access(url, actions.tokens().summary(url.url()));
        },
        this::show,
        failure -> replace(new Notice(Notice.describe(failure), Tone.WARNING)));
  }

  private void replace(Node... content) {
    shown = null;
    setContent(content);
  }

  /** Leaves unchanged facts alone, so that a selection or the focus survives the next exchange. */
  private void show(Access access) {
    if (access.equals(shown)) {
      return;
    }
    shown = access;
    Facts facts = new Facts();
    Target.Tls tls = access.target().tls();
    if (!"https".equalsIgnoreCase(access.target().url().getScheme())) {
      facts.text("Encryption", "None: plain HTTP");
    } else if (tls.verify()) {
      facts.text("Trusts", tls.caFile().map(Path::toString).orElse("The system's certificates"));
    } else {
      facts.node("Trusts", new Badge("Anyone: verification is off", Tone.DANGER));
    }
    facts.code("Client cert", tls.clientCertificate().map(Path::toString).orElse(""));
    access
        .signIn()
        .ifPresentOrElse(
            held ->
                facts
                    .code("Signed in at", Glyphs.line(held.issuer(), 300))
                    .code("Scopes", Glyphs.line(held.scope(), 1000))
                    .text("Tokens", "In " + held.place())
                    .node("", Nodes.button("Sign out", actions::signOut, "small")),
            () -> facts.text("OAuth", "Not signed in. Talaria asks if the server wants it."));
    setContent(facts);
  }
}

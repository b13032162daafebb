package dev.talaria.ui;

import dev.talaria.session.Listing;
import dev.talaria.store.Environment;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.model.Place;
import dev.talaria.ui.model.ServerModel;
import dev.talaria.ui.model.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.stage.Window;

/** Opens the window and visits the demo server, so that the JVM can record a start-up cache. */
public final class WindowRehearsal {
  private static final java.time.Duration PAUSE = java.time.Duration.ofMillis(400);
  private static final int PATIENCE_SECONDS = 120;

  private WindowRehearsal() {}

  /** The one argument is an empty folder, which stands in for the user's home. */
  public static void main(String[] args) throws IOException {
    Environment environment = Environment.current().confinedTo(Path.of(args[0]));
    TalariaWindow window = new TalariaWindow(environment, Optional.empty(), Optional.empty());
    Thread.ofPlatform().daemon().start(() -> visit(window.shown()));
    window.run();
    System.exit(0);
  }

  private static void visit(CompletableFuture<Workspace> opened) {
    try {
      Workspace workspace = opened.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      CompletableFuture<ServerModel> ready = new CompletableFuture<>();
      step(() -> connect(workspace, ready));
      ServerModel demo = ready.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      step(() -> demo.go(new Place.Pane("Tools")));
      step(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      System.err.println("The rehearsal did not finish: " + e);
      System.exit(1);
    }
  }

  private static void connect(Workspace workspace, CompletableFuture<ServerModel> ready) {
    ServerModel demo = workspace.demo();
    workspace.select(demo);
    demo.listing(Listing.TOOLS)
        .subscribe(tools -> {
          if (tools != null) {
            ready.complete(demo);
          }
        });
    demo.connect();
  }

  /** The pause lets the step before be laid out and drawn. */
  private static void step(Runnable action) throws InterruptedException {
    Thread.sleep(PAUSE);
    Fx.later(action);
  }
}

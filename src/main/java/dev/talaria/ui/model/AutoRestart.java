package dev.talaria.ui.model;

import dev.talaria.replay.diff.ToolChange;
import dev.talaria.session.Listed;
import dev.talaria.ui.base.Fx;
import dev.talaria.ui.base.Notice;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * Restarts a server when a file under its watched folder is saved, and tells how its tools changed.
 */
public final class AutoRestart {
  private static final String SETTING = "watch";

  /**
   * What the last restart or change of the tools brought.
   *
   * @param saved the file that caused a restart, if one did
   */
  public record News(Optional<Path> saved, List<ToolChange> changes) {}

  private final ServerSettings settings;
  private final Runnable restart;
  private final ObjectProperty<@Nullable Path> folder = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable News> news = new SimpleObjectProperty<>();
  private final StringProperty problem = new SimpleStringProperty("");
  private final BooleanProperty watching = new SimpleBooleanProperty();
  private @Nullable FolderWatch watch;
  private @Nullable Listed before;
  private Optional<Path> saved = Optional.empty();
  private boolean armed;
  private int turn;

  AutoRestart(ServerSettings settings, ObservableValue<@Nullable Listed> tools, Runnable restart) {
    this.settings = settings;
    this.restart = restart;
    settings.paths(SETTING).stream().findFirst().ifPresent(folder::set);
    tools.addListener(_ -> compare(tools.getValue()));
  }

  /** The watched folder; null while this is off. */
  public ObservableValue<@Nullable Path> folderProperty() {
    return folder;
  }

  public void setFolder(Optional<Path> watched) {
    settings.setPaths(SETTING, watched.stream().toList());
    folder.set(watched.orElse(null));
    rewatch();
  }

  /** Whether a save would restart the server now. */
  public ObservableValue<Boolean> watchingProperty() {
    return watching;
  }

  /** Why the folder cannot be watched; else empty. */
  public ObservableValue<String> problemProperty() {
    return problem;
  }

  public ObservableValue<@Nullable News> newsProperty() {
    return news;
  }

  public void dismissNews() {
    news.set(null);
  }

  /** A server is restarted from its first start, failed or not, until the user disconnects it. */
  void setArmed(boolean on) {
    if (armed != on) {
      armed = on;
      rewatch();
    }
  }

  private void rewatch() {
    int mine = ++turn;
    problem.set("");
    replace(null);
    Path root = folder.get();
    if (armed && root != null) {
      Fx.background(
          () -> FolderWatch.start(root, file -> Fx.later(() -> fileSaved(mine, file))),
          started -> {
            if (mine == turn) {
              replace(started);
            } else {
              Fx.background(started::close, this::fail);
            }
          },
          this::fail);
    }
  }

  private void replace(@Nullable FolderWatch next) {
    if (watch != null) {
      Fx.background(watch::close, this::fail);
    }
    watch = next;
    watching.set(next != null);
  }

  private void fail(Throwable failure) {
    problem.set(Notice.describe(failure));
  }

  private void fileSaved(int ofTurn, Path file) {
    if (ofTurn == turn) {
      saved = Optional.of(file);
      news.set(null);
      restart.run();
    }
  }

  private void compare(@Nullable Listed now) {
    Listed old = before;
    if (now == null || !now.complete()) {
      return;
    }
    Optional<Path> cause = saved;
    before = now;
    saved = Optional.empty();
    if (old != null) {
      Fx.background(
          () -> ToolChange.between(old.items(), now.items()),
          changes -> {
            if (cause.isPresent() || !changes.isEmpty()) {
              news.set(new News(cause, changes));
            }
          },
          this::fail);
    }
  }
}

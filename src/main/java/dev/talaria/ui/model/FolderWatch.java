package dev.talaria.ui.model;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.talaria.store.FileProblem;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Reports saved files anywhere under a folder, once for each burst of writes. It passes over what
 * builds, editors and running servers write, which would otherwise restart a server for ever.
 */
final class FolderWatch implements AutoCloseable {
  private static final int MOST_FOLDERS = 5000;
  private static final long QUIET_MILLIS = 200;
  private static final Set<String> SKIPPED_FOLDERS =
      Set.of("node_modules", "__pycache__", "venv", "site-packages", "logs");
  private static final Pattern SKIPPED_FILES =
      Pattern.compile(
          "\\.(?!env).*|#.*|\\d+|.*(~|___|-journal|-wal|-shm)"
              + "|.*\\.(log|jsonl|pyc|tmp|sw[a-z]|bak|lock|pid|db|sqlite3?|kuzu|wal)");

  private final WatchService service;
  private final Consumer<Path> saved;
  private int folders;

  private FolderWatch(WatchService service, Consumer<Path> saved) {
    this.service = service;
    this.saved = saved;
  }

  /** Starts watching. The listener is called on the watch's own thread. */
  static FolderWatch start(Path folder, Consumer<Path> saved) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new FileProblem(folder, 0, "no such folder");
    }
    FolderWatch watch = new FolderWatch(folder.getFileSystem().newWatchService(), saved);
    try {
      watch.register(folder.toRealPath());
    } catch (IOException e) {
      watch.close();
      throw e;
    }
    Thread.startVirtualThread(watch::run);
    return watch;
  }

  @Override
  public void close() throws IOException {
    service.close();
  }

  private void register(Path root) throws IOException {
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            if (!folder.equals(root) && skips(folder)) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            if (++folders > MOST_FOLDERS) {
              throw new FileProblem(
                  root, 0, "it holds over " + MOST_FOLDERS + " folders. Watch only the source.");
            }
            folder.register(service, ENTRY_CREATE, ENTRY_MODIFY, ENTRY_DELETE);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path unreadable, IOException e) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private void run() {
    try {
      while (true) {
        List<Path> burst = new ArrayList<>(changes(service.take()));
        long quietAt = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(QUIET_MILLIS);
        while (!burst.isEmpty() && System.nanoTime() < quietAt) {
          WatchKey more = service.poll(quietAt - System.nanoTime(), TimeUnit.NANOSECONDS);
          if (more != null && burst.addAll(changes(more))) {
            quietAt = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(QUIET_MILLIS);
          }
        }
        if (!burst.isEmpty()) {
          saved.accept(burst.getLast());
        }
      }
    } catch (ClosedWatchServiceException | InterruptedException e) {
      // Closing the watch is how it ends.
    }
  }

  private List<Path> changes(WatchKey key) {
    List<Path> changed = new ArrayList<>();
    for (WatchEvent<?> event : key.pollEvents()) {
      if (event.context() instanceof Path name && !skips(name)) {
        Path file = ((Path) key.watchable()).resolve(name);
        if (!Files.isDirectory(file)) {
          changed.add(file);
        } else if (event.kind().equals(ENTRY_CREATE)) {
          follow(file);
        }
      }
    }
    key.reset();
    return changed;
  }

  private void follow(Path newFolder) {
    try {
      register(newFolder);
    } catch (IOException e) {
      // The folder is gone again, or too large; the rest stays watched.
    }
  }

  private static boolean skips(Path path) {
    String name = String.valueOf(path.getFileName());
    return SKIPPED_FOLDERS.contains(name) || SKIPPED_FILES.matcher(name).matches();
  }
}

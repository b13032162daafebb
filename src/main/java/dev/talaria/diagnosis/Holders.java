package dev.talaria.diagnosis;

import dev.talaria.store.Environment;
import dev.talaria.transport.ProcessTree;
import dev.talaria.transport.SystemPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * Finds the process that holds a server's file lock or port: from /proc on Linux, else with lsof.
 */
final class Holders {
  /** A process, and the thing that it holds in words. */
  record Holder(ProcessHandle process, String what) {}

  private record Lock(Path file, ProcessHandle process, boolean exclusive) {}

  private static final String LISTENING = "0A";

  private final Path folder;
  private final List<String> command;

  /** The server's own folder and command line help where its error names no file or port. */
  Holders(Path folder, List<String> command) {
    this.folder = folder;
    this.command = command;
  }

  /**
   * The holder of a file that the error or the command line names; else of a database of this
   * server's.
   */
  Optional<Holder> ofLock(String stderr) {
    List<Path> named = paths(Stream.of(stderr.split("[\\s'\"`(),]+|: ")));
    List<Path> given =
        paths(command.stream().skip(1).map(word -> word.replaceFirst("^-[^=]*=|^sqlite:///", "")));
    if (Environment.Os.CURRENT != Environment.Os.LINUX) {
      return named.stream()
          .filter(Files::isRegularFile)
          .flatMap(file -> lsof("the file " + file, "--", file.toString()).stream())
          .findFirst();
    }
    List<Lock> locks = locks();
    return only(locks, (file, _) -> named.stream().anyMatch(path -> belongs(file, path)))
        .or(() -> only(locks, (file, _) -> given.stream().anyMatch(path -> belongs(file, path))))
        .or(() -> only(locks, (_, process) -> isCopy(process)))
        .or(() ->
            only(
                locks,
                (file, _) ->
                    folder.equals(file.getParent())
                        && file.toString().matches(".*\\.(db|sqlite3?|duckdb)(-shm)?")));
  }

  /** The file itself, one beside it such as {@code notes.db-shm}, or one in a database's folder. */
  private static boolean belongs(Path locked, Path named) {
    return named.equals(locked.getParent())
        || (Objects.equals(locked.getParent(), named.getParent())
            && locked.toString().startsWith(named.toString()));
  }

  /**
   * Ending the wrong process would do harm, so the holder is named only if there is just one. A
   * writer comes before the readers, whom SQLite lets share a file with it.
   */
  private static Optional<Holder> only(List<Lock> locks, BiPredicate<Path, ProcessHandle> fits) {
    List<Lock> fitting = locks.stream().filter(lock -> fits.test(lock.file, lock.process)).toList();
    List<Lock> writing = fitting.stream().filter(Lock::exclusive).toList();
    List<Lock> found = writing.isEmpty() ? fitting : writing;
    return found.stream().map(Lock::process).distinct().count() == 1
        ? Optional.of(new Holder(found.getFirst().process, "the lock on " + found.getFirst().file))
        : Optional.empty();
  }

  /**
   * The listener on a port; where the error names none, on a port in the command line or in a copy
   * of the server.
   */
  Optional<Holder> ofPort(String named) {
    List<String> ports =
        named.isEmpty()
            ? command.stream()
                .map(word -> word.replaceFirst(".*[=:]", ""))
                .filter(word -> word.matches("\\d{2,5}"))
                .toList()
            : List.of(named);
    if (Environment.Os.CURRENT != Environment.Os.LINUX) {
      return ports.stream()
          .flatMap(port -> lsof("port " + port, "-iTCP:" + port, "-sTCP:LISTEN").stream())
          .findFirst();
    }
    Map<String, String> portBySocket = new HashMap<>();
    for (String[] row : rows("/proc/net/tcp", "/proc/net/tcp6")) {
      if (row.length > 9 && row[3].equals(LISTENING)) {
        portBySocket.put(
            "socket:[" + row[9] + "]",
            Integer.toString(Integer.parseInt(row[1].substring(row[1].indexOf(':') + 1), 16)));
      }
    }
    for (ProcessHandle process : ProcessHandle.allProcesses().toList()) {
      for (String open : ProcessTree.descriptors(process.pid())) {
        String port = portBySocket.get(open);
        if (port != null && (ports.contains(port) || (named.isEmpty() && isCopy(process)))) {
          return Optional.of(new Holder(process, "port " + port));
        }
      }
    }
    return Optional.empty();
  }

  /** Many servers are "node index.js", so without an absolute path the folder must be the same. */
  private boolean isCopy(ProcessHandle process) {
    String tail =
        command.size() > 1
            ? " " + String.join(" ", command.subList(1, command.size()))
            : command.getFirst();
    return ProcessTree.command(process).endsWith(tail)
        && (tail.startsWith("/") || tail.contains(" /") || worksInFolder(process));
  }

  private boolean worksInFolder(ProcessHandle process) {
    try {
      return Files.isSameFile(Path.of("/proc", Long.toString(process.pid()), "cwd"), folder);
    } catch (IOException unknown) {
      return false;
    }
  }

  /** Each locked file with its holder, matched by inode among the holder's open files. */
  private static List<Lock> locks() {
    List<Lock> locks = new ArrayList<>();
    for (String[] row : rows("/proc/locks")) {
      if (row.length > 5 && row[4].matches("\\d+")) {
        String inode = row[5].substring(row[5].lastIndexOf(':') + 1);
        for (ProcessHandle process : ProcessHandle.of(Long.parseLong(row[4])).stream().toList()) {
          ProcessTree.descriptors(process.pid()).stream()
              .filter(open -> open.startsWith("/") && inode(Path.of(open)).equals(inode))
              .forEach(open -> locks.add(new Lock(Path.of(open), process, row[3].equals("WRITE"))));
        }
      }
    }
    return locks;
  }

  private static String inode(Path file) {
    try {
      return String.valueOf(Files.getAttribute(file, "unix:ino"));
    } catch (IOException gone) {
      return "";
    }
  }

  private List<Path> paths(Stream<String> words) {
    List<Path> paths = new ArrayList<>();
    for (String word :
        words
            .map(each -> each.replaceAll("[.:;]+$", ""))
            .filter(each -> !each.isEmpty())
            .distinct()
            .toList()) {
      try {
        paths.add(folder.resolve(word).toRealPath());
      } catch (IOException | InvalidPathException noFile) {
        // Most words are not paths.
      }
    }
    return paths;
  }

  private static List<String[]> rows(String... tables) {
    List<String[]> rows = new ArrayList<>();
    for (String table : tables) {
      try {
        Files.readAllLines(Path.of(table)).forEach(line -> rows.add(line.strip().split("\\s+")));
      } catch (IOException absent) {
        // A system without IPv6 has no table for it.
      }
    }
    return rows;
  }

  private static Optional<Holder> lsof(String what, String... query) {
    return SystemPrograms.output(Stream.concat(Stream.of("lsof", "-t"), Stream.of(query)).toList())
        .lines()
        .filter(line -> line.matches("\\d{1,9}"))
        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
        .map(process -> new Holder(process, what))
        .findFirst();
  }
}

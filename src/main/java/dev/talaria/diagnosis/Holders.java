package dev.talaria.diagnosis;

import dev.talaria.transport.ProcessTree;
import dev.talaria.transport.SystemPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the searches for a lock's and a port's holder share: /proc on Linux, and lsof elsewhere. */
abstract class Holders {
  /** A process, and the thing that it holds in words. */
  record Holder(ProcessHandle process, String what) {}

  final Path folder;
  final List<String> command;

  /** The server's own folder and command line help where its error names no file or port. */
  Holders(Path folder, List<String> command) {
    this.folder = folder;
    this.command = command;
  }

  /** Many servers are "node index.js", so without an absolute path the folder must be the same. */
  final boolean isCopy(ProcessHandle process) {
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

  static List<String[]> rows(String... tables) {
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

  static Optional<Holder> lsof(String what, String... query) {
    return SystemPrograms.output(Stream.concat(Stream.of("lsof", "-t"), Stream.of(query)).toList())
        .lines()
        .filter(line -> line.matches("\\d{1,9}"))
        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
        .map(process -> new Holder(process, what))
        .findFirst();
  }
}

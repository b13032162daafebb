package dev.talaria.config.edit;

import dev.talaria.config.Digest;
import dev.talaria.config.Locations;
import dev.talaria.store.Environment;
import dev.talaria.store.FileLocks;
import dev.talaria.store.FileProblem;
import dev.talaria.store.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;

/** Replaces someone else's file: in one step, with a backup, and as the same file to its owner. */
final class SafeWriter {

  private static final int MOST_LINKS = 40;

  private final Environment environment;

  SafeWriter(Environment environment) {
    this.environment = environment;
  }

  /** Writes {@code after} if the file still holds {@code before}, and returns the backup. */
  Optional<Path> replace(Path file, byte[] before, byte[] after) throws FileProblem {
    try {
      return FileLocks.holding(
          environment.talariaHome().resolve(".config-edit.lock"),
          () -> backUpAndWrite(file, before, after));
    } catch (IOException e) {
      throw FileProblem.of(file, e);
    }
  }

  private Optional<Path> backUpAndWrite(Path file, byte[] before, byte[] after) throws IOException {
    Path real = target(file);
    requireUnchanged(file, before);
    if (!Files.exists(real)) {
      PrivateFiles.replace(real, after);
      return Optional.empty();
    }
    if (!Files.isWritable(real)) {
      throw new FileProblem(file, 0, "it is read-only. Nothing was changed.");
    }
    Path backup = backupOf(real);
    PrivateFiles.replace(backup, before);
    overwrite(real, before, after);
    return Optional.of(backup);
  }

  private static void overwrite(Path real, byte[] before, byte[] after) throws IOException {
    if (hasOtherNames(real)) {
      // A rename would part the file from its hard links, so here the backup is the safeguard.
      write(real, after);
      return;
    }
    Path draft = real.resolveSibling(".talaria-" + UUID.randomUUID() + ".tmp");
    try {
      Files.copy(real, draft, StandardCopyOption.COPY_ATTRIBUTES);
      write(draft, after);
      requireUnchanged(real, before);
      Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void write(Path file, byte[] content) throws IOException {
    Files.write(
        file,
        content,
        StandardOpenOption.WRITE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.SYNC);
  }

  private static void requireUnchanged(Path file, byte[] before) throws IOException {
    if (!Arrays.equals(before, Files.exists(file) ? Files.readAllBytes(file) : new byte[0])) {
      throw new FileProblem(
          file, 0, "it has changed since it was read. Nothing was written; make the edit again.");
    }
  }

  /**
   * A backup lies beside its file, except in a repository, where its secrets might be committed.
   */
  private Path backupOf(Path real) {
    String name = real.getFileName() + ".talaria.bak";
    return Locations.repositoryOf(real).isEmpty()
        ? real.resolveSibling(name)
        : environment
            .talariaHome()
            .resolve("backups")
            .resolve(Digest.of(real.toString()).substring(0, 8) + "-" + name);
  }

  /** The file that a path leads to, even through a link to one that does not exist yet. */
  private static Path target(Path file) throws IOException {
    Path target = file;
    for (int links = 0; links < MOST_LINKS && Files.isSymbolicLink(target); links++) {
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return Locations.real(target);
  }

  private static boolean hasOtherNames(Path file) throws IOException {
    return file.getFileSystem().supportedFileAttributeViews().contains("unix")
        && Files.getAttribute(file, "unix:nlink") instanceof Integer names
        && names > 1;
  }
}

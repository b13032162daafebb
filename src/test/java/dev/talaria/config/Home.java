package dev.talaria.config;

import dev.talaria.store.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A throwaway home folder with a project in it. */
public final class Home {
  private final Path root;
  private final Map<String, String> variables =
      new HashMap<>(Map.of("PATH", "/usr/bin:/bin", "LANG", "C.UTF-8"));

  public Home(Path root) {
    this.root = root;
  }

  public Home with(String variable, String value) {
    variables.put(variable, value);
    return this;
  }

  public Environment environment() {
    return new Environment(variables, root, root.resolve("project"), Environment.Os.LINUX);
  }

  public Path write(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.resolve("..").normalize());
    return Files.writeString(file, text);
  }

  /** Writes a file and opens it as {@code --config} would. */
  public Catalog open(String name, String text) throws IOException {
    return open(write(name, text));
  }

  public Catalog open(Path file) {
    return Catalog.load(environment(), Optional.of(file));
  }

  public Catalog usual() {
    return Catalog.load(environment(), Optional.empty());
  }

  public ServerEntry resolve(String server) throws IOException, ConfigException {
    return Catalog.resolve(environment(), Optional.empty(), server);
  }
}

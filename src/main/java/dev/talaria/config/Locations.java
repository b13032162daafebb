package dev.talaria.config;

import dev.talaria.config.syntax.Source;
import dev.talaria.store.Environment;
import dev.talaria.store.FileProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Where each host keeps its files on this system. */
public final class Locations {
  private static final String HERMES_FILE = "config.yaml";
  private static final Map<Host, String> IN_PROJECT =
      new EnumMap<>(
          Map.of(
              Host.CLAUDE_CODE, ".mcp.json",
              Host.CURSOR, ".cursor/mcp.json",
              Host.VSCODE, ".vscode/mcp.json",
              Host.GEMINI, ".gemini/settings.json",
              Host.CODEX, ".codex/config.toml",
              Host.ZED, ".zed/settings.json"));

  private final Environment environment;
  private final Path home;

  public Locations(Environment environment) {
    this.environment = environment;
    this.home = environment.userHome();
  }

  /** Every usual place, whether or not it has a file. */
  public List<Location> all() {
    Map<Path, Location> byFile = new LinkedHashMap<>();
    Arrays.stream(Host.values())
        .map(this::of)
        .forEach(main -> byFile.putIfAbsent(real(main.file()), main));
    profiles().forEach(profile -> byFile.putIfAbsent(real(profile.file()), profile));
    IN_PROJECT.forEach((host, name) -> {
      Path file = inProject(name);
      byFile.putIfAbsent(real(file), new Location(host, file, "project", true));
    });
    return byFile.values().stream().sorted(Comparator.comparing(Location::host)).toList();
  }

  /** A host's main file. */
  public Location of(Host host) {
    Path file =
        switch (host) {
          case HERMES -> activeProfile().orElse(hermesRoot()).resolve(HERMES_FILE);
          case CLAUDE_DESKTOP -> applications().resolve("Claude/claude_desktop_config.json");
          case CLAUDE_CODE -> folder("CLAUDE_CONFIG_DIR", home).resolve(".claude.json");
          case CURSOR -> home.resolve(".cursor/mcp.json");
          case VSCODE -> applications().resolve("Code/User/mcp.json");
          case WINDSURF -> home.resolve(".codeium/windsurf/mcp_config.json");
          case GEMINI -> home.resolve(".gemini/settings.json");
          case CODEX -> folder("CODEX_HOME", home.resolve(".codex")).resolve("config.toml");
          case ZED ->
              switch (environment.os()) {
                case WINDOWS -> applications().resolve("Zed/settings.json");
                case MAC -> home.resolve(".config/zed/settings.json");
                case LINUX -> applications().resolve("zed/settings.json");
              };
          case TALARIA -> environment.talariaHome().resolve("servers.yaml");
        };
    return new Location(host, file, "", false);
  }

  /** The folder that holds Hermes's profiles and says which is active. */
  Path hermesRoot() {
    Path usual = home.resolve(".hermes");
    if (environment.os() == Environment.Os.WINDOWS && !Files.isDirectory(usual)) {
      usual = folder("LOCALAPPDATA", home.resolve("AppData/Local")).resolve("hermes");
    }
    return folder("HERMES_HOME", usual);
  }

  /** The host that keeps a file of this name, and the project folder that it lies in. */
  static Optional<Map.Entry<Host, Path>> projectOf(Path file) {
    return IN_PROJECT.entrySet().stream()
        .filter(place -> file.endsWith(place.getValue()))
        .map(place ->
            Map.entry(
                place.getKey(),
                file.resolveSibling(place.getValue().contains("/") ? ".." : ".").normalize()))
        .findFirst();
  }

  private Optional<Path> activeProfile() {
    if (environment.get("HERMES_HOME").isPresent()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
              Source.read(hermesRoot().resolve("active_profile"), environment).text().strip())
          .filter(name -> name.matches("[\\w-]+"))
          .map(name -> hermesRoot().resolve("profiles").resolve(name))
          .filter(Files::isDirectory);
    } catch (FileProblem e) {
      return Optional.empty();
    }
  }

  private List<Location> profiles() {
    Location standard =
        new Location(Host.HERMES, hermesRoot().resolve(HERMES_FILE), "default", false);
    try (Stream<Path> folders = Files.list(hermesRoot().resolve("profiles"))) {
      Stream<Location> named =
          folders
              .filter(Files::isDirectory)
              .sorted()
              .map(folder ->
                  new Location(
                      Host.HERMES,
                      folder.resolve(HERMES_FILE),
                      String.valueOf(folder.getFileName()),
                      false));
      return Stream.concat(Stream.of(standard), named).toList();
    } catch (IOException e) {
      return List.of(standard);
    }
  }

  /** A project's file is in the working folder, or else at the top of its Git repository. */
  private Path inProject(String name) {
    Path here = environment.workingFolder();
    if (Files.exists(here.resolve(name))) {
      return here.resolve(name);
    }
    return repositoryOf(here)
        .filter(top -> Files.exists(top.resolve(name)))
        .orElse(here)
        .resolve(name);
  }

  /** The top folder of the Git repository that a path lies in. */
  public static Optional<Path> repositoryOf(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent)
        .filter(folder -> Files.exists(folder.resolve(".git")))
        .findFirst();
  }

  private Path applications() {
    return switch (environment.os()) {
      case MAC -> home.resolve("Library/Application Support");
      case WINDOWS -> folder("APPDATA", home.resolve("AppData/Roaming"));
      case LINUX -> folder("XDG_CONFIG_HOME", home.resolve(".config"));
    };
  }

  private Path folder(String variable, Path otherwise) {
    return environment
        .get(variable)
        .map(path -> environment.workingFolder().resolve(expandHome(path, home)))
        .orElse(otherwise);
  }

  /** Expands a leading {@code ~}. */
  public static String expandHome(String path, Path home) {
    return path.equals("~") || path.startsWith("~/") || path.startsWith("~\\")
        ? home + path.substring(1)
        : path;
  }

  /** A file's path with its links followed, if it exists. */
  public static Path real(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      return file.toAbsolutePath().normalize();
    }
  }
}

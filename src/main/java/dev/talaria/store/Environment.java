package dev.talaria.store;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The variables and folders that Talaria was started with. Everything reads them from here, so a
 * test can supply its own.
 */
public record Environment(Map<String, String> variables, Path userHome, Path workingFolder, Os os) {
  /** The launcher gives the JVM a UTF-8 locale, and keeps the user's own setting here. */
  private static final String USERS_LOCALE = "TALARIA_USER_LC_ALL";

  /** The operating systems, as far as their rules differ. */
  public enum Os {
    LINUX,
    MAC,
    WINDOWS;

    public static final Os CURRENT = of(System.getProperty("os.name"));

    private static Os of(String name) {
      return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MAC : LINUX;
    }
  }

  public Environment {
    Map<String, String> copy =
        os == Os.WINDOWS ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new TreeMap<>();
    copy.putAll(variables);
    variables = Collections.unmodifiableMap(copy);
  }

  /** The user's environment, without what Talaria's launchers added to it. */
  public static Environment current() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    String locale = variables.remove(USERS_LOCALE);
    if (locale != null) {
      variables.compute("LC_ALL", (_, _) -> locale.isEmpty() ? null : locale);
    }
    variables.remove("_JPACKAGE_LAUNCHER");
    String home = variables.getOrDefault(Os.CURRENT == Os.WINDOWS ? "USERPROFILE" : "HOME", "");
    return new Environment(
        variables,
        Path.of(home.isEmpty() ? System.getProperty("user.home") : home),
        Path.of("").toAbsolutePath(),
        Os.CURRENT);
  }

  /** An environment in which no file of the user's is found, and everything is kept in a folder. */
  public Environment confinedTo(Path folder) {
    Map<String, String> kept = new HashMap<>();
    for (String name : List.of("PATH", "LANG", "LC_ALL", "SYSTEMROOT")) {
      get(name).ifPresent(value -> kept.put(name, value));
    }
    return new Environment(kept, folder, folder, os);
  }

  /** A variable that is set and not empty. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
  }

  /** The folder that holds everything Talaria stores. It may not exist yet. */
  public Path talariaHome() {
    return get("TALARIA_HOME")
        .map(workingFolder::resolve)
        .orElseGet(() -> userHome.resolve(".talaria"));
  }
}

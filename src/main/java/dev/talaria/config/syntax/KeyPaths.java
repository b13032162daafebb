package dev.talaria.config.syntax;

import java.util.List;
import java.util.stream.Stream;

/** Paths into a config's tree, each a list of keys. */
public final class KeyPaths {
  private KeyPaths() {}

  public static List<String> plus(List<String> path, String key) {
    return plus(path, List.of(key));
  }

  public static List<String> plus(List<String> path, List<String> keys) {
    return Stream.concat(path.stream(), keys.stream()).toList();
  }

  public static List<String> parent(List<String> path) {
    return path.subList(0, path.size() - 1);
  }

  /** The keys of a path such as {@code tools.include}. */
  public static List<String> ofDotted(String path) {
    return List.of(path.split("\\.", -1));
  }
}

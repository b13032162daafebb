package dev.talaria.config;

import dev.talaria.store.Environment;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The variables that each host passes to every server that it starts. */
public final class Baseline {
  private static final Set<String> SMALL =
      Set.of("HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER");
  private static final Set<String> LOCALE = Set.of("LANG", "LC_ALL", "TMPDIR");
  private static final Set<String> CODEX = Set.of("TZ", "__CF_USER_TEXT_ENCODING");
  private static final Set<String> WINDOWS =
      Set.of(
          """
          ALLUSERSPROFILE APPDATA COMMONPROGRAMFILES COMMONPROGRAMFILES(X86) COMMONPROGRAMW6432
          COMPUTERNAME COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA NUMBER_OF_PROCESSORS OS PATHEXT
          PROCESSOR_ARCHITECTURE PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) PROGRAMW6432 PUBLIC
          SYSTEMDRIVE SYSTEMROOT TEMP TMP USERDOMAIN USERNAME USERPROFILE WINDIR
          """
              .split("\\s+", 0));
  private static final Pattern GEMINI_WITHHOLDS =
      Pattern.compile("TOKEN|KEY|SECRET|PASSWORD|AUTH|CREDENTIAL");

  private Baseline() {}

  /** The part of an environment that a host passes on. The map can be changed. */
  public static Map<String, String> of(Host host, Environment environment) {
    boolean windows = environment.os() == Environment.Os.WINDOWS;
    Map<String, String> passed =
        windows ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new TreeMap<>();
    environment
        .variables()
        .forEach((name, value) -> {
          String upper = name.toUpperCase(Locale.ROOT);
          if (passes(host, windows ? upper : name) || (windows && WINDOWS.contains(upper))) {
            passed.put(name, value);
          }
        });
    return passed;
  }

  private static boolean passes(Host host, String name) {
    return switch (host) {
      // What Cursor and Windsurf pass is not documented, so they get a cautious set.
      case HERMES, TALARIA, CURSOR, WINDSURF ->
          SMALL.contains(name) || LOCALE.contains(name) || name.startsWith("XDG_");
      case CLAUDE_DESKTOP -> SMALL.contains(name);
      case CODEX -> SMALL.contains(name) || LOCALE.contains(name) || CODEX.contains(name);
      case CLAUDE_CODE -> !name.startsWith("OTEL_");
      case GEMINI -> !GEMINI_WITHHOLDS.matcher(name.toUpperCase(Locale.ROOT)).find();
      case VSCODE, ZED -> true;
    };
  }
}

package dev.talaria.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talaria.cli.CommandLineApp;
import dev.talaria.cli.Terminal;
import dev.talaria.json.Json;
import dev.talaria.store.Environment;
import dev.talaria.store.Program;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Runs the command line in this JVM or in a new one, with a home folder of the test's own. */
public final class Cli {
  /** What a run printed and returned. */
  public record Run(int exit, String out, String err) {
    public JsonNode json() {
      return Json.literal(out);
    }
  }

  private final Path home;
  private final Map<String, String> variables = new HashMap<>();

  public Cli(Path home) {
    this.home = home;
    variables.put("PATH", System.getenv("PATH"));
    variables.put("HOME", home.toString());
    variables.put("LC_ALL", "C.UTF-8");
    variables.put("TALARIA_HOME", home.resolve("talaria").toString());
  }

  public Cli with(String variable, String value) {
    variables.put(variable, value);
    return this;
  }

  public Environment environment() {
    return new Environment(variables, home, home, Environment.Os.CURRENT);
  }

  public Run run(String... args) {
    return runWithInput("", args);
  }

  public Run runWithInput(String stdin, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            environment(), new ByteArrayInputStream(stdin.getBytes(UTF_8)), out, err, () -> false);
    int exit =
        CommandLineApp.run(
            terminal,
            (_, _) -> {
              throw new AssertionError("opened the window");
            },
            args);
    return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** A real Talaria process, for signals, heap limits and commands that serve on stdio. */
  public ProcessBuilder process(List<String> jvmOptions, String... args) {
    List<String> command = new ArrayList<>(Program.command(args));
    command.addAll(1, jvmOptions);
    ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    return builder;
  }

  public Run runProcess(List<String> jvmOptions, String... args)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile(home, "out", ".txt");
    Path err = Files.createTempFile(home, "err", ".txt");
    int exit =
        process(jvmOptions, args)
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start()
            .waitFor();
    return new Run(exit, Files.readString(out), Files.readString(err));
  }
}

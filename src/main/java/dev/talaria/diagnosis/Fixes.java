package dev.talaria.diagnosis;

/** Fixes in the words of the server's own language. */
final class Fixes {
  private Fixes() {}

  static String logToStderr(Language language) {
    return "Send everything but messages to stderr"
        + switch (language) {
          case PYTHON -> ": print(..., file=sys.stderr), or the logging module.";
          case NODE -> ": console.error(...) in place of console.log(...), and npm run --silent.";
          case JAVA -> ": System.err, a console appender that targets it, and no start-up banner.";
          case GO -> ": log.Println(...) or fmt.Fprintln(os.Stderr, ...) in place of fmt.Println.";
          case RUST -> ": eprintln!(...) in place of println!(...).";
          case CSHARP -> ": Console.Error, and LogToStandardErrorThreshold = LogLevel.Trace.";
          case UNKNOWN -> ", also in any script that starts the server.";
        };
  }

  static String oneLine(Language language) {
    return "Write each message on one line"
        + switch (language) {
          case PYTHON -> ": json.dumps(message) with no indent.";
          case NODE -> ": JSON.stringify(message) with no third argument.";
          case JAVA -> ": turn off INDENT_OUTPUT or the pretty printer.";
          case GO -> ": json.Marshal in place of json.MarshalIndent.";
          case RUST -> ": serde_json::to_string in place of to_string_pretty.";
          case CSHARP -> ": WriteIndented = false.";
          case UNKNOWN -> ": turn off pretty-printing.";
        };
  }

  static String utf8(Language language) {
    return "Write stdout as UTF-8 with no byte order mark"
        + switch (language) {
          case PYTHON ->
              ": sys.stdout.reconfigure(encoding=\"utf-8\"), or PYTHONUTF8: \"1\" in env.";
          case JAVA -> ": -Dstdout.encoding=UTF-8, or a writer with StandardCharsets.UTF_8.";
          case CSHARP -> ": Console.OutputEncoding = new UTF8Encoding(false).";
          case NODE, GO, RUST, UNKNOWN -> ".";
        };
  }

  static String detachStdin(Language language) {
    return "Start the child with no stdin"
        + switch (language) {
          case PYTHON -> ": stdin=subprocess.DEVNULL.";
          case NODE -> ": stdio: 'ignore', or stdio: ['ignore', 'pipe', 'pipe'].";
          case JAVA ->
              ": do not use inheritIO() or Redirect.INHERIT for it (elsewhere: stdin=DEVNULL, stdio: 'ignore').";
          case GO -> ": leave cmd.Stdin nil.";
          case RUST -> ": .stdin(Stdio::null()).";
          case CSHARP -> ": RedirectStandardInput = true, and close it.";
          case UNKNOWN ->
              ": stdin=DEVNULL in Python, stdio: 'ignore' in Node, </dev/null in a shell.";
        };
  }

  static String flush(Language language) {
    return switch (language) {
      case PYTHON -> "sys.stdout.flush()";
      case JAVA -> "flush()";
      case GO, CSHARP -> "Flush()";
      case NODE, RUST, UNKNOWN -> "a flush";
    };
  }

  static String install(Language language, String module) {
    return switch (language) {
      case PYTHON ->
          "Install the package that provides "
              + module
              + " for the interpreter that the entry runs (python -m pip install ...), or set command to the python of the right virtual environment.";
      case NODE ->
          module.matches("([./]|\\w:).*")
              ? "Check the path in args and the entry's cwd, and build the project if the file is compiled."
              : "Run npm install in the server's project, or npm install "
                  + module
                  + "; check the name's spelling.";
      case JAVA ->
          "Put the jar that holds "
              + module
              + " on the class path, or build a jar with its dependencies.";
      case GO -> "Run go mod tidy in the server's module, or go get " + module + ".";
      case CSHARP -> "Run dotnet restore, and publish the server with its dependencies.";
      case RUST, UNKNOWN -> "Install " + module + " where the server looks for it.";
    };
  }
}

package dev.talaria.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExitCauseTest {
  private static String cause(String stderr) {
    List<StderrTail.Line> lines =
        Stream.of(stderr.split("⏎")).map(text -> new StderrTail.Line(0, text)).toList();
    return ExitCause.of(lines)
        .map(cause -> (cause.sort() + " " + cause.subject()).strip())
        .orElse("unknown");
  }

  @Test
  void theLanguageIsSeenThroughAShell() {
    assertThat(Language.ofCommand(List.of("sh", "-c", "cd /srv && python3 -m notes; true")))
        .isEqualTo(Language.PYTHON);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          MODULE mcp.server | ModuleNotFoundError: No module named 'mcp.server'
          MODULE notes_mcp | /usr/bin/python3: No module named notes_mcp
          MODULE zod | Error: Cannot find module 'zod'⏎    at Module._load (node:internal/modules/cjs/loader:1)⏎Node.js v22.1.0
          MODULE @scope/sdk | Error [ERR_MODULE_NOT_FOUND]: Cannot find package '@scope/sdk' imported from /a.mjs
          MODULE org/slf4j/Logger | Exception in thread "main" java.lang.NoClassDefFoundError: org/slf4j/Logger
          MODULE example.com/kit | main.go:4:2: no required module provides package example.com/kit; to add it:
          MODULE libssl.so.3 | ./server: error while loading shared libraries: libssl.so.3: cannot open shared object file
          VARIABLE API_KEY | KeyError: 'API_KEY'
          VARIABLE TOKEN |     key = os.environ["TOKEN"]⏎KeyError: 'TOKEN'
          VARIABLE DB_URL | 1 validation error for Settings⏎db_url⏎  Field required [type=missing]
          VARIABLE BRAVE_KEY | Error: BRAVE_KEY environment variable is required
          VARIABLE GITHUB_TOKEN | Error: Missing required environment variable: GITHUB_TOKEN
          VARIABLE GITHUB_TOKEN | 2026/01/02 10:00:00 GITHUB_TOKEN not set
          VARIABLE DB_HOST | panic: required key DB_HOST missing value
          VARIABLE DATABASE_URL | error: Environment variable not found: DATABASE_URL.
          VARIABLE PGHOST | java.lang.IllegalStateException: Environment variable PGHOST is not set
          VARIABLE API_KEY | IllegalArgumentException: Could not resolve placeholder 'API_KEY' in value
          VARIABLE SLACK_TOKEN | Please set the SLACK_TOKEN environment variable
          VARIABLE OPENAI_API_KEY | The api_key option must be set either by passing it or by setting the OPENAI_API_KEY environment variable
          VARIABLE TOKEN | run.sh: line 3: TOKEN: unbound variable
          LOCK | RuntimeError: IO exception: Could not set lock on file : db/graph
          LOCK | sqlite3.OperationalError: database is locked
          LOCK | org.sqlite.SQLiteException: [SQLITE_BUSY] The database file is locked
          LOCK | IO error: lock /data/LOCK: Resource temporarily unavailable
          LOCK | Cannot acquire directory lock on "/data". Another process is using this Badger database.
          LOCK | JdbcSQLNonTransientConnectionException: Database may be already in use: null
          LOCK | Storage folder q is already accessed by another instance of Qdrant client
          PORT 3000 | Error: listen EADDRINUSE: address already in use :::3000
          PORT 8080 | listen tcp 127.0.0.1:8080: bind: address already in use
          PORT 8000 | [Errno 98] error while attempting to bind on address ('127.0.0.1', 8000): address already in use
          PORT | java.net.BindException: Address already in use
          PROGRAM node | /usr/bin/env: ‘node’: No such file or directory
          SCRIPT /srv/x.py | python3: can't open file '/srv/x.py': [Errno 2] No such file or directory
          unknown | KeyError: 'name'
          unknown | Traceback (most recent call last):⏎    limits["MAX_SIZE"]⏎KeyError: 'MAX_SIZE'
          unknown | loaded environment⏎KeyError: 'user'
          unknown | optional: No module named 'yaml'⏎Traceback (most recent call last):⏎ZeroDivisionError: division by zero
          unknown | skipped: Cannot find module 'a'⏎/s.js:1⏎x.y⏎  ^⏎TypeError: x is undefined⏎Node.js v22.1.0
          unknown | ImportError: cannot import name 'nothing' from 'json' (/lib/json/__init__.py)
          unknown | ReferenceError: MAX_SIZE is not defined
          unknown | NameError: name 'MAX_SIZE' is not defined
          unknown | Error: column USER_ID not found
          unknown | config.yaml: not found
          unknown | fatal: bad config. Set LOG_LEVEL=verbose for more output
          PROGRAM uv | ./run.sh: 2: uv: not found
          PROGRAM uv | ./run.sh: line 2: exec: uv: not found
          PROGRAM uv | run.sh:2: command not found: uv
          VARIABLE A_KEY | Traceback (most recent call last):⏎  File "<frozen os>", line 679, in __getitem__⏎KeyError: 'A_KEY'
          VARIABLE A_KEY | ERROR A_KEY is not set⏎Traceback (most recent call last):⏎ValueError: bad settings
          MODULE a | Traceback (most recent call last):⏎ModuleNotFoundError: No module named 'a'⏎The above exception was the direct cause of the following exception:⏎Traceback (most recent call last):⏎RuntimeError: no backend
          LOCK |     fcntl.flock(f, fcntl.LOCK_NB)⏎BlockingIOError: [Errno 11] Resource temporarily unavailable
          PORT 3000 | Error: listen EADDRINUSE: address already in use 127.0.0.1:3000⏎  code: 'EADDRINUSE',⏎  port: 3000⏎Node.js v22.1.0
          unknown | WARNING: CACHE_DIR is not set, using the default⏎ZeroDivisionError: division by zero
          unknown | java.lang.NoClassDefFoundError: Could not initialize class Foo
          unknown | ValueError: the block is unlocked
          """)
  void aCauseIsRecognisedInEachWordingAndNeverGuessed(String expected, String stderr) {
    assertThat(cause(stderr)).isEqualTo(expected);
  }
}

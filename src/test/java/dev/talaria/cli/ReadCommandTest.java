package dev.talaria.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.testing.Cli;
import dev.talaria.testing.HttpCall;
import dev.talaria.testing.HttpFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Templates and subscriptions on the command line. */
class ReadCommandTest {
  @TempDir Path home;

  @Test
  void fillsATemplate() {
    Cli cli = new Cli(home);
    assertThat(cli.run("read", "demo", "demo://notes/{name}", "name=welcome").out())
        .contains("Welcome to Talaria");
    Cli.Run mistyped = cli.run("read", "demo", "demo://notes/{name}", "nmae=welcome");
    assertThat(mistyped.exit()).isEqualTo(2);
    assertThat(mistyped.err()).contains("nmae", "not sent");
  }

  @Test
  void readsAgainAfterAnUpdate() throws IOException {
    try (HttpFixture server = HttpFixture.start(HttpFixture.Mode.STATELESS)) {
      CompletableFuture<HttpCall> subscription = new CompletableFuture<>();
      AtomicInteger reads = new AtomicInteger();
      server.on(
          "server/discover",
          call ->
              call.json(
                  200,
                  call.result(
                      "{\"supportedVersions\": [\"2026-07-28\"], \"capabilities\": {\"resources\": {\"subscribe\": true}}}")));
      server.on("subscriptions/listen", call -> subscription.complete(call.startStream()));
      server.on(
          "resources/read",
          call -> {
            int read = reads.incrementAndGet();
            if (read == 1) {
              subscription
                  .join()
                  .event(
                      "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/resources/updated\", \"params\": {\"uri\": \"log://app/today\"}}");
            }
            call.json(
                200,
                call.result(
                    "{\"contents\": [{\"uri\": \"log://app\", \"text\": \"edition "
                        + read
                        + "\"}]}"));
          });
      Cli.Run run =
          new Cli(home)
              .run("read", server.url().toString(), "log://app", "--watch", "--updates", "1");
      assertThat(run.exit()).isZero();
      assertThat(run.out()).containsSubsequence("edition 1", "edition 2");
      assertThat(subscription.join().body()).contains("\"resourceSubscriptions\":[\"log://app\"]");
    }
  }
}

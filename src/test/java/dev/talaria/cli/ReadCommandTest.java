package dev.talaria.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.json.Json;
import dev.talaria.testing.Cli;
import dev.talaria.testing.HttpCall;
import dev.talaria.testing.HttpFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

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

  private static HttpFixture subscribable() throws IOException {
    return HttpFixture.start(HttpFixture.Mode.STATELESS)
        .on(
            "server/discover",
            call ->
                call.json(
                    200,
                    call.result(
                        "{\"supportedVersions\": [\"2026-07-28\"], \"capabilities\": {\"resources\": {\"subscribe\": true}}}")));
  }

  private static HttpCall acknowledge(HttpCall call, String uris) throws IOException {
    ObjectNode message =
        Json.object()
            .put("jsonrpc", "2.0")
            .put("method", "notifications/subscriptions/acknowledged");
    ObjectNode params = message.putObject("params");
    params
        .putObject("_meta")
        .set("io.modelcontextprotocol/subscriptionId", call.message().path("id"));
    params.putObject("notifications").set("resourceSubscriptions", Json.literal(uris));
    return call.startStream().event(Json.write(message));
  }

  @Test
  void doesNotWaitForUpdatesThatTheServerHasRefused() throws IOException {
    try (HttpFixture server = subscribable()) {
      String[] watch = {"read", server.url().toString(), "log://app", "--watch"};
      server.on("subscriptions/listen", call -> acknowledge(call, "[]"));
      assertThat(new Cli(home).run(watch).err())
          .contains("subscription-refused", "without log://app");
      server.on("subscriptions/listen", call -> call.json(200, call.error(-32602, "No such log")));
      assertThat(new Cli(home).run(watch).err()).contains("No such log");
      assertThat(server.calls("resources/read")).isEmpty();
    }
  }

  @Test
  @Timeout(60)
  void stopsWatchingWhenTheServerEndsTheSubscription() throws IOException {
    try (HttpFixture server = subscribable()) {
      CompletableFuture<HttpCall> subscription = new CompletableFuture<>();
      server.on(
          "subscriptions/listen",
          call -> subscription.complete(acknowledge(call, "[\"log://app\"]")));
      server.on(
          "resources/read",
          call -> {
            call.json(
                200,
                call.result("{\"contents\": [{\"uri\": \"log://app\", \"text\": \"first\"}]}"));
            subscription.join().event(subscription.join().result("{}")).end();
          });
      Cli.Run run = new Cli(home).run("read", server.url().toString(), "log://app", "--watch");
      assertThat(run.exit()).isEqualTo(3);
      assertThat(run.out()).isEqualTo("first\n");
      assertThat(run.err()).containsOnlyOnce("subscription-ended");
    }
  }

  @Test
  void readsAgainAfterAnUpdate() throws IOException {
    try (HttpFixture server = subscribable()) {
      CompletableFuture<HttpCall> subscription = new CompletableFuture<>();
      AtomicInteger reads = new AtomicInteger();

      server.on(
          "subscriptions/listen",
          call -> subscription.complete(acknowledge(call, "[\"log://app\"]")));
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

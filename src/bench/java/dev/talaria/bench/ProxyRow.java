package dev.talaria.bench;

import java.io.IOException;

/** Round trips to the demo, through the proxy and directly. */
record ProxyRow(Installation installed, Sandbox sandbox, Scoreboard report) {
  private static final int ROUNDS = 20;
  private static final int WARM_ROUNDS = 4;
  private static final int TRIPS = 250;

  void measure() throws IOException, InterruptedException {
    Process proxy = sandbox.process(installed.talaria(), "proxy", "demo").start();
    Process demo = sandbox.process(installed.talaria(), "demo").start();
    Samples proxied = new Samples();
    Samples direct = new Samples();
    try (PlainClient viaProxy = PlainClient.greet(proxy);
        PlainClient viaPipe = PlainClient.greet(demo)) {
      for (int round = -WARM_ROUNDS; round < ROUNDS; round++) {
        time(viaProxy, round < 0 ? new Samples() : proxied);
        time(viaPipe, round < 0 ? new Samples() : direct);
      }
    }
    sandbox.await(proxy);
    sandbox.await(demo);
    sandbox.deleteRecordings();
    report.compare("A round trip through the proxy", proxied, direct, "us", 2);
  }

  private static void time(PlainClient client, Samples into) throws IOException {
    for (int trip = 0; trip < TRIPS; trip++) {
      long start = System.nanoTime();
      client.call("get_note", "{\"name\":\"welcome\"}");
      client.awaitResult();
      into.add((System.nanoTime() - start) / 1e3);
    }
  }
}

package dev.talaria.bench;

import dev.talaria.transport.auth.Client;
import java.io.IOException;
import net.jqwik.api.Report;

/** Round trips to the demo, through the proxy and directly. */
record ProxyRow(Installation installed, Sandbox sandbox, Report report) {
  private static final int ROUNDS = 20;
  private static final int WARM_ROUNDS = 4;
  private static final int TRIPS = 250;

  void measure() throws IOException, InterruptedException {
    Process proxy = sandbox.process(installed.talaria(), "proxy", "demo").start();
    Process demo = sandbox.process(installed.talaria(), "demo").start();
    Samples proxied = new Samples();
    Samples direct = new Samples();
    try (Client viaProxy = Client.greet(proxy);
        Client viaPipe = Client.greet(demo)) {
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

  private static void time(Client client, Samples into) throws IOException {
    for (int trip = 0; trip < TRIPS; trip++) {
      long start = System.nanoTime();
      client.call("get_note", "{\"name\":\"welcome\"}");
      client.awaitResult();
      into.add((System.nanoTime() - start) / 1e3);
    }
  }
}

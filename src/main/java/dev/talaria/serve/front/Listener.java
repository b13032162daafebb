package dev.talaria.serve.front;

import com.sun.net.httpserver.HttpServer;
import dev.talaria.transport.web.BoundedBytes;
import dev.talaria.transport.web.Origin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;

/** An MCP endpoint that only this machine can reach, and no web page from elsewhere. */
public final class Listener implements AutoCloseable {
  private static final String PATH = "/mcp";

  /** Answers the requests that pass the checks. */
  public interface Handler extends AutoCloseable {
    void handle(Exchange exchange) throws IOException, InterruptedException;

    @Override
    void close();
  }

  private final HttpServer server;
  private final Handler handler;

  /** Port 0 takes any free port. */
  public Listener(int port, Handler handler) throws IOException {
    // Without it, every answer waits 40 ms between its headers and its body.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    this.handler = handler;
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0);
    server.setExecutor(Thread::startVirtualThread);
    server.createContext("/", http -> handle(new Exchange(http)));
    server.start();
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + PATH);
  }

  private void handle(Exchange exchange) throws IOException {
    try (exchange) {
      if (!isLocal("http://" + exchange.header("Host").orElse(""))) {
        exchange.refuse(403, "The Host header must name this machine, such as 127.0.0.1.");
      } else if (!exchange.header("Origin").map(Listener::isLocal).orElse(true)) {
        exchange.refuse(403, "Only pages from this machine may use this server.");
      } else if (!List.of("/", PATH, PATH + "/").contains(exchange.path())) {
        exchange.refuse(404, "The MCP endpoint is " + url() + ".");
      } else {
        handleWithinLimits(exchange);
      }
    }
  }

  private void handleWithinLimits(Exchange exchange) throws IOException {
    try {
      handler.handle(exchange);
    } catch (BoundedBytes.TooLarge e) {
      exchange.refuse(413, Exchange.TOO_LARGE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean isLocal(String url) {
    return Origin.parse(url).map(Origin::of).filter(Origin::isLoopback).isPresent();
  }

  @Override
  public void close() {
    server.stop(0);
    handler.close();
  }
}

package dev.talaria.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;

/** The least that a stdio client can be, so that it adds next to nothing to a figure. */
final class PlainClient implements Closeable {
  private final BufferedWriter requests;
  private final BufferedReader answers;
  private int lastId;

  PlainClient(Process server) {
    requests = server.outputWriter(UTF_8);
    answers = server.inputReader(UTF_8);
  }

  /** Returns a client that has made the handshake. */
  static PlainClient greet(Process server) throws IOException {
    PlainClient client = new PlainClient(server);
    client.request(
        "initialize",
        """
        {"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"benchmark","version":"1"}}\
        """);
    client.awaitResult();
    client.send("\"method\":\"notifications/initialized\"");
    return client;
  }

  void call(String tool, String arguments) throws IOException {
    request("tools/call", "{\"name\":\"" + tool + "\",\"arguments\":" + arguments + "}");
  }

  void awaitResult() throws IOException {
    String line = answers.readLine();
    if (line == null || !line.contains("\"result\"") || line.contains("\"isError\":true")) {
      throw new IOException("A result was expected, not: " + line);
    }
  }

  private void request(String method, String params) throws IOException {
    lastId++;
    send("\"id\":" + lastId + ",\"method\":\"" + method + "\",\"params\":" + params);
  }

  private void send(String members) throws IOException {
    requests.write("{\"jsonrpc\":\"2.0\"," + members + "}\n");
    requests.flush();
  }

  /** Closes the server's stdin. */
  @Override
  public void close() throws IOException {
    requests.close();
  }
}

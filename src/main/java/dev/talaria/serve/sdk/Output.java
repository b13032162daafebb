package dev.talaria.serve.sdk;

import dev.talaria.json.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import tools.jackson.databind.JsonNode;

/** The server's stdout: one message a line, from any thread. */
final class Output {
  private final OutputStream stream;

  Output(OutputStream stream) {
    this.stream = new BufferedOutputStream(stream);
  }

  /** Sends a tree, or a message of the SDK's. */
  void send(Object message) {
    try {
      write(
          message instanceof JsonNode tree
              ? Json.bytes(tree)
              : Sdk.MAPPER.writeValueAsBytes(message));
    } catch (IOException e) {
      // The client has gone, and the end of stdin is about to stop the server.
    }
  }

  private synchronized void write(byte[] message) throws IOException {
    stream.write(message);
    stream.write('\n');
    stream.flush();
  }
}

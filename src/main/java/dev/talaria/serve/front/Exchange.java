package dev.talaria.serve.front;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.talaria.json.Limits;
import dev.talaria.transport.web.BoundedBytes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One HTTP request to a listener, and its answer. */
public final class Exchange implements AutoCloseable {
  static final String TOO_LARGE =
      "The message is larger than %d MiB. To raise the limit, set %s."
          .formatted(Limits.CURRENT.messageBytes() >> 20, Limits.MESSAGE_VARIABLE);

  private final HttpExchange http;

  Exchange(HttpExchange http) {
    this.http = http;
  }

  public String method() {
    return http.getRequestMethod();
  }

  String path() {
    return Objects.toString(http.getRequestURI().getPath(), "");
  }

  public Map<String, List<String>> headers() {
    return http.getRequestHeaders();
  }

  Optional<String> header(String name) {
    return Optional.ofNullable(http.getRequestHeaders().getFirst(name));
  }

  public byte[] body() throws IOException {
    return BoundedBytes.read(http.getRequestBody(), Limits.CURRENT.messageBytes());
  }

  public void addHeader(String name, String value) {
    http.getResponseHeaders().add(name, value);
  }

  public void reply(int status, byte[] body) throws IOException {
    http.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    if (body.length > 0) {
      http.getResponseBody().write(body);
    }
  }

  void replyJson(int status, byte[] message) throws IOException {
    addHeader("Content-Type", "application/json");
    reply(status, message);
  }

  /** An error of the listener's own, in plain text so that nobody takes it for the server's. */
  public void refuse(int status, String reason) throws IOException {
    addHeader("Content-Type", "text/plain; charset=utf-8");
    reply(status, reason.getBytes(UTF_8));
  }

  /** Sends the headers, and returns the body of unknown length. */
  public OutputStream stream(int status) throws IOException {
    http.sendResponseHeaders(status, 0);
    http.getResponseBody().flush();
    return http.getResponseBody();
  }

  @Override
  public void close() {
    http.close();
  }
}

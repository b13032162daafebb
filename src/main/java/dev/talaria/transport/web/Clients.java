package dev.talaria.transport.web;

import dev.talaria.transport.TransportException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/** The JDK's HTTP clients of one connection, each made when an origin first needs it. */
final class Clients implements AutoCloseable {
  static {
    // By default the JDK withholds a proxy's password for HTTPS, and refuses a configured Host.
    System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    System.getProperties().putIfAbsent("jdk.httpclient.allowRestrictedHeaders", "host,connection");
  }

  private final Origin server;
  private final TlsContexts tls;
  private final Map<Origin, HttpClient> byOrigin = new HashMap<>();
  private boolean closed;

  Clients(Origin server, TlsContexts tls) {
    this.server = server;
    this.tls = tls;
  }

  synchronized HttpClient to(Origin origin, Optional<URI> proxy) throws TransportException {
    if (closed) {
      throw WebCode.CONNECTION_LOST.passing("The connection was closed.", "Connect again.");
    }
    HttpClient client = byOrigin.get(origin);
    if (client == null) {
      client =
          HttpClient.newBuilder()
              // The upgrade to HTTP/2 makes some servers drop the request's body.
              .version(HttpClient.Version.HTTP_1_1)
              .sslContext(context(origin))
              .proxy(proxy.map(Clients::selector).orElse(HttpClient.Builder.NO_PROXY))
              .build();
      byOrigin.put(origin, client);
    }
    return client;
  }

  private static ProxySelector selector(URI proxy) {
    Origin origin = Origin.of(proxy);
    return ProxySelector.of(new InetSocketAddress(origin.host(), origin.port()));
  }

  private SSLContext context(Origin origin) throws TransportException {
    try {
      if (!origin.isSecure()) {
        return TlsContexts.unused();
      }
      return origin.equals(server) ? tls.forServer() : tls.forOthers();
    } catch (IOException | GeneralSecurityException e) {
      throw WebCode.TLS_SETTINGS.permanent(
          "TLS cannot be set up: " + e.getMessage() + ".",
          "Point ssl_verify, client_cert, client_key and SSL_CERT_FILE at readable PEM files. An"
              + " encrypted key's password is the third item of client_cert.");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    byOrigin.values().forEach(HttpClient::shutdownNow);
  }
}

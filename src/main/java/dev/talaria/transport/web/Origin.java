package dev.talaria.transport.web;

import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** The scheme, host and port of a URL: the boundary that credentials never cross. */
public record Origin(String scheme, String host, int port) {
  public static Origin of(URI url) {
    String scheme = Objects.toString(url.getScheme(), "").toLowerCase(Locale.ROOT);
    String host = Objects.toString(url.getHost(), "").toLowerCase(Locale.ROOT);
    return new Origin(scheme, host, url.getPort() < 0 ? usualPort(scheme) : url.getPort());
  }

  /** Reads a whole URL. It is empty unless that is an HTTP URL. */
  public static Optional<URI> parse(String url) {
    return resolve(URI.create("none:/"), url);
  }

  /** Resolves a link that a server gave. It is empty unless it leads to an HTTP URL. */
  public static Optional<URI> resolve(URI base, String link) {
    try {
      String path = Objects.toString(base.getRawPath(), "");
      // URI.resolve follows an older RFC, by which a bare query drops the path's last segment.
      URI reference = new URI(link.startsWith("?") ? path + link : link);
      URI url = (path.isEmpty() ? base.resolve("/") : base).resolve(reference);
      return of(url).isWeb() ? Optional.of(url) : Optional.empty();
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  /** Whether a request can be sent there. */
  boolean isWeb() {
    return (isSecure() || scheme.equals("http")) && !host.isEmpty() && port <= 0xFFFF;
  }

  public boolean isSecure() {
    return scheme.equals("https");
  }

  /** Whether the host is this machine, judged without a lookup. */
  public boolean isLoopback() {
    return host.equals("localhost")
        || host.endsWith(".localhost")
        || address().filter(InetAddress::isLoopbackAddress).isPresent();
  }

  /** The host, where it is an IP address. */
  Optional<InetAddress> address() {
    try {
      return Optional.of(InetAddress.ofLiteral(host));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** Such as {@code example.com:443}. */
  public String hostAndPort() {
    return host + ":" + port;
  }

  @Override
  public String toString() {
    return scheme + "://" + (port == usualPort(scheme) ? host : hostAndPort());
  }

  private static int usualPort(String scheme) {
    return scheme.equals("https") ? 443 : 80;
  }
}

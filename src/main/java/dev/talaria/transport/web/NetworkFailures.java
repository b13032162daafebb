package dev.talaria.transport.web;

import dev.talaria.text.Units;
import dev.talaria.transport.TransportException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Puts the JDK's network exceptions into words, each with its fix. */
final class NetworkFailures {
  private final List<Throwable> causes;
  private final String said;
  private final Origin target;

  NetworkFailures(Throwable failure, Origin target) {
    this.causes = Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20).toList();
    this.said =
        causes.reversed().stream()
            .map(Throwable::getMessage)
            .filter(Objects::nonNull)
            .findFirst()
            .map(text -> Units.shorten(text, 200))
            .orElse("no reason was given");
    this.target = target;
  }

  TransportException explain(Optional<Proxies.Choice> proxy) {
    if (proxy.isPresent() && (has(ConnectException.class) || says("tunnel failed"))) {
      String what =
          has(ConnectException.class) ? "cannot be reached" : "did not connect (" + said + ")";
      return proxy.get().failure(what, target);
    }
    if (has(UnresolvedAddressException.class) || has(UnknownHostException.class)) {
      return WebCode.UNKNOWN_HOST.passing(
          "The host name " + target.host() + " is unknown.",
          "Check its spelling in the URL. A private name may need a VPN or HTTPS_PROXY.");
    }
    if (has(ConnectException.class)) {
      return notConnected();
    }
    if (has(CertificateException.class)) {
      return untrusted();
    }
    if (has(SSLException.class)) {
      return tls();
    }
    return has(ProtocolException.class) ? notHttp() : lost();
  }

  private TransportException notConnected() {
    if (says("unreachable") || says("no route") || says("timed out")) {
      return WebCode.UNREACHABLE.passing(
          target.hostAndPort() + " cannot be reached: " + said + ".",
          "Check the address, the network and any firewall. Behind a proxy, set HTTPS_PROXY.");
    }
    if (target.host().equals("localhost") && listensOnIpv6()) {
      return WebCode.CONNECTION_REFUSED.passing(
          "The connection to 127.0.0.1:"
              + target.port()
              + " was refused: the server listens only on IPv6.",
          "Write [::1] for localhost in the URL, or have the server listen on 127.0.0.1.");
    }
    return WebCode.CONNECTION_REFUSED.passing(
        "The connection to " + target.hostAndPort() + " was refused: nothing listens there.",
        "Start the server, or correct the port in the URL. A server in a container must listen on"
            + " 0.0.0.0 and have its port published.");
  }

  /** Node often binds localhost to ::1 alone, and the JDK's client tries only 127.0.0.1. */
  private boolean listensOnIpv6() {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(InetAddress.ofLiteral("::1"), target.port()), 200);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private TransportException untrusted() {
    String start = "The certificate of " + target.hostAndPort();
    if (has(CertificateExpiredException.class) || has(CertificateNotYetValidException.class)) {
      return WebCode.UNTRUSTED_CERTIFICATE.permanent(
          start + " has expired or is not valid yet (" + said + ").",
          "Renew the certificate, or correct this machine's clock.");
    }
    if (says("subject alternative") || says("no name matching")) {
      return WebCode.UNTRUSTED_CERTIFICATE.permanent(
          start + " is for another name.",
          "Connect by a name that the certificate lists, or issue one that lists "
              + target.host()
              + " as a subject alternative name.");
    }
    return WebCode.UNTRUSTED_CERTIFICATE.permanent(
        start + " is not trusted: it is self-signed, or its issuer is unknown here.",
        "Set ssl_verify to the PEM file of its CA, or add that CA to the system's trust store."
            + " Check also that the server sends its intermediate certificates.");
  }

  private TransportException tls() {
    if (says("plaintext connection") || says("record version") || says("unrecognized ssl")) {
      return WebCode.TLS_FAILED.permanent(
          target.hostAndPort() + " does not speak TLS.", "Start the URL with http://.");
    }
    if (says("certificate") || says("unknown_ca")) {
      return WebCode.CLIENT_CERTIFICATE.permanent(
          target.hostAndPort() + " wants a client certificate that it trusts (" + said + ").",
          "Set client_cert and client_key to the PEM files that its operator issued.");
    }
    return WebCode.TLS_FAILED.passing(
        "TLS with " + target.hostAndPort() + " failed: " + said + ".",
        "Check that this port serves HTTPS with TLS 1.2 or later, and whether it wants a client"
            + " certificate (client_cert).");
  }

  private TransportException notHttp() {
    return WebCode.NOT_HTTP.permanent(
        target.hostAndPort() + " did not answer in HTTP: " + said + ".",
        "Check the port in the URL. If it serves TLS, start the URL with https://.");
  }

  private TransportException lost() {
    return WebCode.CONNECTION_LOST.passing(
        target.hostAndPort() + " closed the connection before its answer was complete.",
        "See the server's log for a crash. If this happens on the first request, check "
            + (target.isSecure()
                ? "whether it wants a client certificate (client_cert)."
                : "whether the URL should start with https://."));
  }

  private boolean has(Class<? extends Throwable> type) {
    return causes.stream().anyMatch(type::isInstance);
  }

  private boolean says(String words) {
    return causes.stream()
        .anyMatch(
            c -> Objects.toString(c.getMessage(), "").toLowerCase(Locale.ROOT).contains(words));
  }
}

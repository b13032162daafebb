package dev.talaria.transport.web;

import dev.talaria.store.Environment;
import dev.talaria.transport.TransportException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses a proxy from {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}. */
final class Proxies {
  private final Environment environment;

  /** A proxy: the variable that names it, and its value. */
  record Choice(String variable, String value) {
    URI url(Origin target) throws TransportException {
      return Origin.parse(value.contains("://") ? value.strip() : "http://" + value.strip())
          .filter(url -> !Origin.of(url).isSecure())
          .orElseThrow(() -> failure("is not an http:// URL, the only kind supported", target));
    }

    TransportException failure(String what, Origin target) {
      return WebCode.PROXY_FAILED.permanent(
          "The proxy in %s, on the way to %s, %s.".formatted(variable, target.hostAndPort(), what),
          "Correct %s, which takes http://USER:PASSWORD@HOST:PORT, or add %s to NO_PROXY."
              .formatted(variable, target.host()));
    }
  }

  Proxies(Environment environment) {
    this.environment = environment;
  }

  Optional<Choice> choose(Origin target) {
    String exceptions = variable("NO_PROXY").flatMap(environment::get).orElse("");
    if (Stream.of(exceptions.split("[,\\s]+", -1)).anyMatch(rule -> exempts(rule, target))) {
      return Optional.empty();
    }
    return variable(target.isSecure() ? "HTTPS_PROXY" : "HTTP_PROXY")
        .or(() -> variable("ALL_PROXY"))
        .map(name -> new Choice(name, environment.get(name).orElseThrow()));
  }

  /** The spelling of a variable that is set. Lower case wins, as in curl and Python. */
  private Optional<String> variable(String name) {
    return Stream.of(name.toLowerCase(Locale.ROOT), name)
        .filter(spelling -> environment.get(spelling).isPresent())
        .findFirst();
  }

  private static boolean exempts(String rule, Origin target) {
    if (rule.equals("*")) {
      return true;
    }
    String port = ":" + target.port();
    String host = rule.toLowerCase(Locale.ROOT).replaceFirst("^\\*?\\.", "");
    if (host.isEmpty()) {
      return false;
    }
    return names(host, target)
        || (host.endsWith(port) && names(host.substring(0, host.length() - port.length()), target));
  }

  private static boolean names(String host, Origin target) {
    return target
        .address()
        .map(address -> inRange(host, address))
        .orElseGet(() -> target.host().equals(host) || target.host().endsWith("." + host));
  }

  /** Whether an address is the given one, or lies in a range such as {@code 10.0.0.0/8}. */
  private static boolean inRange(String range, InetAddress address) {
    String[] parts = range.split("/", 2);
    try {
      byte[] network = InetAddress.ofLiteral(parts[0]).getAddress();
      int free = parts.length == 1 ? 0 : network.length * 8 - Integer.parseUnsignedInt(parts[1]);
      BigInteger difference =
          new BigInteger(1, network).xor(new BigInteger(1, address.getAddress()));
      return network.length == address.getAddress().length && difference.bitLength() <= free;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}

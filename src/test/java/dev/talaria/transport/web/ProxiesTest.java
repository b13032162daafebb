package dev.talaria.transport.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talaria.config.Target;
import dev.talaria.testing.HttpFixture;
import dev.talaria.testing.HttpFixture.Mode;
import dev.talaria.testing.Remote;
import dev.talaria.transport.auth.SignIn;
import java.net.ConnectException;
import java.net.URI;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ProxiesTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                  | https://a.example      | true
          *                   | https://a.example      | false
          b.example, .EXAMPLE | https://a.example      | false
          a.example           | https://x.a.example    | false
          a.example           | https://xa.example     | true
          a.example:8443      | https://a.example      | true
          a.example:8443      | https://a.example:8443 | false
          10.0.0.0/8          | https://10.2.3.4       | false
          10.0.0.0/8,1/x      | https://11.2.3.4       | true
          ::1                 | https://[::1]:8443     | false
          ''                  | http://a.example       | false
          """)
  void choosesBySchemeAndNoProxy(String exceptions, URI url, boolean proxied) {
    Map<String, String> variables = Map.of("HTTPS_PROXY", "proxy:3128", "no_proxy", exceptions);

    assertThat(new Proxies(Remote.environment(home, variables)).choose(Origin.of(url)).isPresent())
        .isEqualTo(proxied);
  }

  @Test
  void goesThroughTheProxyWithItsPassword() throws Exception {
    try (var proxy = HttpFixture.start(Mode.JSON);
        var server = HttpFixture.start(Mode.JSON);
        var remote =
            new Remote(
                home,
                Target.Url.of(server.url()),
                SignIn.NOBODY,
                Map.of("HTTP_PROXY", "http://me:pw@" + proxy.url().getAuthority()))) {
      assertThat(remote.connect().echo("hello")).isEqualTo("hello");

      assertThat(server.calls()).isEmpty();
      assertThat(proxy.calls().getFirst().uri()).isEqualTo(server.url());
      assertThat(proxy.calls().getFirst().header("Proxy-Authorization"))
          .isEqualTo("Basic bWU6cHc=");
      assertThat(remote.recorded()).doesNotContain("bWU6cHc", "me:pw");
    }
  }

  @Test
  void blamesTheProxyThatIsDown() throws Exception {
    URI down;
    try (var proxy = HttpFixture.start(Mode.JSON)) {
      down = proxy.url();
    }
    try (var remote =
        new Remote(
            home, Target.Url.of(down), SignIn.NOBODY, Map.of("all_proxy", down.toString()))) {
      assertThat(remote.refusal()).hasMessageContaining("The proxy in all_proxy");
    }
  }

  @Test
  void tellsAnUnknownHostFromARefusal() {
    Exception failure = new ConnectException();
    failure.initCause(new UnresolvedAddressException());

    assertThat(
            new NetworkFailures(failure, new Origin("https", "a.example", 443))
                .explain(Optional.empty()))
        .hasMessage("The host name a.example is unknown.");
  }
}

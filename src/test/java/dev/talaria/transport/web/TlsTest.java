package dev.talaria.transport.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import dev.talaria.config.Target;
import dev.talaria.session.NoAnswer;
import dev.talaria.testing.HttpFixture;
import dev.talaria.testing.HttpFixture.Mode;
import dev.talaria.testing.Remote;
import dev.talaria.transport.auth.SignIn;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.AlgorithmParameters;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One self-signed certificate for 127.0.0.1 serves as the server's, the client's and the CA. */
@Timeout(60)
class TlsTest {
  private static final String PASSWORD = "changeit";

  @TempDir static Path home;
  private static Path certificate;
  private static Path keyFile;
  private static PrivateKey key;
  private static SSLContext context;

  @BeforeAll
  static void issue() throws Exception {
    Path file = home.resolve("keys.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-alias", "a", "-keyalg", "RSA", "-keysize", "2048"));
    command.addAll(List.of("-dname", "CN=test", "-ext", "san=ip:127.0.0.1"));
    command.addAll(List.of("-storepass", PASSWORD, "-keystore", file.toString()));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    key = (PrivateKey) store.getKey("a", PASSWORD.toCharArray());
    certificate = pem("CERTIFICATE", store.getCertificate("a").getEncoded());
    keyFile = pem("PRIVATE KEY", key.getEncoded());
    context = new TlsContexts(mutual(keyFile), Remote.environment(home, Map.of())).forServer();
  }

  @Test
  void trustsOnlyWhatItIsToldTo() throws Exception {
    try (var server = server(false)) {
      assertThat(refusal(server.url(), Target.Tls.DEFAULT).code())
          .isEqualTo(WebCode.UNTRUSTED_CERTIFICATE);
      assertThat(codes(server.url(), trusting(certificate), Map.of())).isEmpty();
      assertThat(codes(server.url(), Target.Tls.DEFAULT, Map.of("SSL_CERT_FILE", certificate + "")))
          .isEmpty();
    }
  }

  @Test
  void checksTheNameUnlessVerificationIsOffAndThenWarns() throws Exception {
    Target.Tls off =
        new Target.Tls(
            false, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    try (var server = server(false)) {
      URI byName = URI.create(server.url().toString().replace("127.0.0.1", "localhost"));

      assertThat(refusal(byName, trusting(certificate))).hasMessageContaining("another name");
      assertThat(codes(byName, off, Map.of())).containsExactly("verification-off");
    }
  }

  @Test
  void showsAClientCertificate() throws Exception {
    try (var server = server(true)) {
      assertThat(refusal(server.url(), trusting(certificate)).fix()).contains("client_cert");
      assertThat(codes(server.url(), mutual(keyFile), Map.of())).isEmpty();
    }
  }

  @Test
  void namesTheFileThatCannotBeUsed() throws Exception {
    PrivateKey other = KeyPairGenerator.getInstance("EC").generateKeyPair().getPrivate();
    try (var server = server(false)) {
      assertThat(refusal(server.url(), trusting(home.resolve("gone.pem"))))
          .hasMessageContaining("gone.pem: no such file");
      assertThat(refusal(server.url(), trusting(keyFile))).hasMessageContaining("no readable PEM");
      assertThat(refusal(server.url(), mutual(pem("PRIVATE KEY", other.getEncoded()))))
          .hasMessageContaining("does not belong");
    }
  }

  @Test
  void readsTraditionalAndEncryptedKeys() throws Exception {
    byte[] pkcs8 = key.getEncoded();
    Path traditional = pem("RSA PRIVATE KEY", Arrays.copyOfRange(pkcs8, 26, pkcs8.length));
    String scheme = "PBEWithHmacSHA256AndAES_256";
    Cipher cipher = Cipher.getInstance(scheme);
    cipher.init(
        Cipher.ENCRYPT_MODE,
        SecretKeyFactory.getInstance(scheme)
            .generateSecret(new PBEKeySpec(PASSWORD.toCharArray())));
    AlgorithmParameters parameters = AlgorithmParameters.getInstance("PBES2");
    parameters.init(cipher.getParameters().getEncoded());
    Path encrypted =
        pem(
            "ENCRYPTED PRIVATE KEY",
            new EncryptedPrivateKeyInfo(parameters, cipher.doFinal(pkcs8)).getEncoded());

    assertThat(Pem.privateKey(traditional, Optional.empty())).isEqualTo(key);
    assertThat(Pem.privateKey(encrypted, Optional.of(PASSWORD))).isEqualTo(key);
    assertThatThrownBy(() -> Pem.privateKey(encrypted, Optional.of("wrong")))
        .hasMessageContaining("password does not open");
  }

  @Test
  void tunnelsThroughHttpsProxy() throws Exception {
    List<String> heard = new CopyOnWriteArrayList<>();
    try (var server = server(false);
        var proxy = new ServerSocket(0, 0, InetAddress.ofLiteral("127.0.0.1"));
        var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      Future<?> _ =
          threads.submit(() -> {
            while (true) {
              Socket client = proxy.accept();
              Future<?> _ = threads.submit(() -> tunnel(client, server.url(), heard, threads));
            }
          });
      try (proxy) {
        String address = "http://me:pw@127.0.0.1:" + proxy.getLocalPort();
        assertThat(codes(server.url(), trusting(certificate), Map.of("HTTPS_PROXY", address)))
            .isEmpty();
      }

      assertThat(heard).contains("CONNECT " + server.url().getAuthority() + " HTTP/1.1");
      assertThat(server.calls()).allMatch(call -> call.header("Proxy-Authorization").isEmpty());
    }
  }

  private static long tunnel(Socket client, URI to, List<String> heard, ExecutorService threads)
      throws IOException {
    try (client;
        var server = new Socket(to.getHost(), to.getPort())) {
      new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
          .lines()
          .takeWhile(line -> !line.isEmpty())
          .forEach(heard::add);
      client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
      Future<?> _ =
          threads.submit(() -> server.getInputStream().transferTo(client.getOutputStream()));
      return client.getInputStream().transferTo(server.getOutputStream());
    }
  }

  private static HttpFixture server(boolean wantsCertificate) throws IOException {
    return HttpFixture.start(
        Mode.JSON,
        new HttpsConfigurator(context) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters ssl = context.getDefaultSSLParameters();
            ssl.setNeedClientAuth(wantsCertificate);
            parameters.setSSLParameters(ssl);
          }
        });
  }

  /** Makes a call, and returns the codes of the faults that it left. */
  private static List<String> codes(URI url, Target.Tls tls, Map<String, String> variables)
      throws Exception {
    try (var remote = new Remote(home, target(url, tls), SignIn.NOBODY, variables).connect()) {
      assertThat(remote.echo("hello")).isEqualTo("hello");
      return remote.codes();
    }
  }

  private static NoAnswer refusal(URI url, Target.Tls tls) throws IOException {
    try (var remote = new Remote(home, target(url, tls))) {
      return remote.refusal();
    }
  }

  private static Target.Url target(URI url, Target.Tls tls) {
    return new Target.Url(url, Map.of(), false, tls, Optional.empty());
  }

  private static Target.Tls trusting(Path ca) {
    return new Target.Tls(
        true, Optional.of(ca), Optional.empty(), Optional.empty(), Optional.empty());
  }

  private static Target.Tls mutual(Path clientKey) {
    Optional<Path> own = Optional.of(certificate);
    return new Target.Tls(true, own, own, Optional.of(clientKey), Optional.empty());
  }

  private static Path pem(String label, byte[] der) throws IOException {
    return Files.writeString(
        Files.createTempFile(home, "tls", ".pem"),
        "Some text\r\n-----BEGIN %s-----\r\n%s\r\n-----END %s-----\r\n"
            .formatted(label, Base64.getMimeEncoder().encodeToString(der), label));
  }
}

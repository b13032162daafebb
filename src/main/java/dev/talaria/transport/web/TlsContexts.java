package dev.talaria.transport.web;

import dev.talaria.config.Target;
import dev.talaria.store.Environment;
import dev.talaria.store.FileProblem;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Turns an entry's TLS settings into what the JDK's client needs. */
final class TlsContexts {
  private static final List<String> LINUX_BUNDLES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/ca-bundle.pem",
          "/etc/ssl/cert.pem");
  private static final char[] NO_PASSWORD = {};

  private final Target.Tls tls;
  private final Environment environment;

  TlsContexts(Target.Tls tls, Environment environment) {
    this.tls = tls;
    this.environment = environment;
  }

  /** For plain HTTP, which should not pay for reading a trust store. */
  static SSLContext unused() throws GeneralSecurityException {
    return context(new KeyManager[0], new TrustManager[0]);
  }

  /** For the server itself: it gets the client certificate, and a CA file is its only trust. */
  SSLContext forServer() throws IOException, GeneralSecurityException {
    return context(identity(), trust(tls.caFile().isEmpty()));
  }

  /** For any other origin, such as an authorization server. */
  SSLContext forOthers() throws IOException, GeneralSecurityException {
    return context(new KeyManager[0], trust(true));
  }

  private static SSLContext context(KeyManager[] keys, TrustManager[] trust)
      throws GeneralSecurityException {
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys, trust, null);
    return context;
  }

  private KeyManager[] identity() throws IOException, GeneralSecurityException {
    if (tls.clientCertificate().isEmpty()) {
      return new KeyManager[0];
    }
    Path file = tls.clientCertificate().get();
    Path keyFile = tls.clientKey().orElse(file);
    List<Certificate> chain = Pem.certificates(file);
    PrivateKey key = Pem.privateKey(keyFile, tls.keyPassword());
    if (!belongTogether(key, chain.getFirst())) {
      throw new FileProblem(keyFile, 0, "its key does not belong to the certificate in " + file);
    }
    KeyStore store = emptyStore();
    store.setKeyEntry("client", key, NO_PASSWORD, chain.toArray(Certificate[]::new));
    KeyManagerFactory factory = KeyManagerFactory.getInstance("SunX509");
    factory.init(store, NO_PASSWORD);
    return factory.getKeyManagers();
  }

  private static boolean belongTogether(PrivateKey key, Certificate certificate)
      throws GeneralSecurityException {
    if (!Set.of("RSA", "EC").contains(key.getAlgorithm())) {
      return true;
    }
    Signature signature =
        Signature.getInstance(
            key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
    signature.initSign(key);
    byte[] signed = signature.sign();
    try {
      signature.initVerify(certificate.getPublicKey());
      return signature.verify(signed);
    } catch (InvalidKeyException | SignatureException e) {
      return false;
    }
  }

  private TrustManager[] trust(boolean system) throws IOException, GeneralSecurityException {
    if (!tls.verify()) {
      return new TrustManager[] {new Unverified()};
    }
    List<Certificate> roots = new ArrayList<>();
    if (tls.caFile().isPresent()) {
      roots.addAll(Pem.certificates(tls.caFile().get()));
    }
    if (system) {
      roots.addAll(runtimeRoots());
      roots.addAll(systemRoots());
    }
    KeyStore store = emptyStore();
    for (int i = 0; i < roots.size(); i++) {
      store.setCertificateEntry("root" + i, roots.get(i));
    }
    return trustManagers(store);
  }

  private static List<X509Certificate> runtimeRoots() throws GeneralSecurityException {
    return List.of(((X509TrustManager) trustManagers(null)[0]).getAcceptedIssuers());
  }

  private List<Certificate> systemRoots() throws FileProblem {
    Optional<String> named = environment.get("SSL_CERT_FILE");
    if (named.isPresent()) {
      return Pem.certificates(environment.workingFolder().resolve(named.get()));
    }
    return switch (environment.os()) {
      case WINDOWS -> nativeRoots("Windows-ROOT");
      case MAC -> nativeRoots("KeychainStore-ROOT", "KeychainStore");
      case LINUX -> bundledRoots();
    };
  }

  private static List<Certificate> bundledRoots() {
    Optional<Path> bundle = LINUX_BUNDLES.stream().map(Path::of).filter(Files::exists).findFirst();
    try {
      return bundle.isPresent() ? Pem.certificates(bundle.get()) : List.of();
    } catch (FileProblem e) {
      return List.of(); // The runtime's own roots still apply.
    }
  }

  private static List<Certificate> nativeRoots(String... types) {
    List<Certificate> roots = new ArrayList<>();
    try {
      for (String type : types) {
        KeyStore store = KeyStore.getInstance(type);
        store.load(null, null);
        for (String alias : Collections.list(store.aliases())) {
          if (store.isCertificateEntry(alias)) {
            roots.add(store.getCertificate(alias));
          }
        }
      }
      return roots;
    } catch (IOException | GeneralSecurityException e) {
      return roots; // The runtime's own roots still apply.
    }
  }

  private static TrustManager[] trustManagers(@Nullable KeyStore roots)
      throws GeneralSecurityException {
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(roots);
    return factory.getTrustManagers();
  }

  private static KeyStore emptyStore() throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    return store;
  }

  /** Accepts any certificate for any name, for an entry that turns verification off. */
  private static final class Unverified extends X509ExtendedTrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}

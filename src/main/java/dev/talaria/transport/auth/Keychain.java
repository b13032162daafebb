package dev.talaria.transport.auth;

import java.io.IOException;

/** A place for secrets that the operating system guards. */
interface Keychain {
  String read(String account) throws IOException;

  void write(String account, String secret) throws IOException;

  void delete(String account) throws IOException;
}

package dev.talaria.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, in hexadecimal. */
public final class Digest {
  private Digest() {}

  /** The digest of the parts as one text, without a copy of it. */
  public static String of(String... parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      try (Writer writer =
          new BufferedWriter(
              new OutputStreamWriter(
                  new DigestOutputStream(OutputStream.nullOutputStream(), digest), UTF_8))) {
        for (String part : parts) {
          writer.write(part);
        }
      }
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException | IOException e) {
      throw new IllegalStateException("Every Java runtime has SHA-256", e);
    }
  }
}

package dev.talaria.text;

import java.util.Locale;

/** Names for files, made from text that may hold anything. */
public final class FileNames {
  private FileNames() {}

  /**
   * Keeps letters, digits, underscores and inner dots, so that it cannot lead to another folder.
   */
  public static String safe(String text) {
    return text.replaceAll("[^\\p{L}\\p{N}_.]+", "-").replaceAll("^[-.]+|[-.]+$", "");
  }

  /** The extension that a MIME type suggests, or {@code bin}. */
  public static String extension(String mimeType) {
    String subtype = mimeType.toLowerCase(Locale.ROOT).replaceAll("^[^/]*/(x-)?|[+;].*", "");
    return switch (subtype) {
      case "mpeg" -> "mp3";
      case "plain" -> "txt";
      default -> subtype.matches("[a-z0-9]{1,5}") ? subtype : "bin";
    };
  }
}

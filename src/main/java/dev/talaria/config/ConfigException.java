package dev.talaria.config;

/** A server that cannot be found, launched or edited as asked. The message says what to do. */
public final class ConfigException extends Exception {
  public ConfigException(String message) {
    super(message);
  }
}

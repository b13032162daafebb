package dev.talaria.transport.web;

import dev.talaria.finding.Code;
import dev.talaria.transport.TransportException;

/** The ways in which a request fails before any answer comes. */
public enum WebCode implements Code {
  CONNECTION_REFUSED,
  CONNECTION_LOST,
  UNKNOWN_HOST,
  UNREACHABLE,
  UNTRUSTED_CERTIFICATE,
  CLIENT_CERTIFICATE,
  TLS_FAILED,
  TLS_SETTINGS,
  PROXY_FAILED,
  BAD_REDIRECT,
  INVALID_HEADER,
  INVALID_URL,
  NOT_HTTP;

  /** A failure that another try will not mend. */
  TransportException permanent(String message, String fix) {
    return new TransportException(TransportException.Sort.PERMANENT, this, message, fix);
  }

  /** A failure that may pass. */
  public TransportException passing(String message, String fix) {
    return new TransportException(TransportException.Sort.UNREACHABLE, this, message, fix);
  }
}

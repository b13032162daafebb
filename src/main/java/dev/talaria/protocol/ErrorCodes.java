package dev.talaria.protocol;

import java.util.Set;

/** The codes of errors: those of JSON-RPC, then those that MCP adds. */
public final class ErrorCodes {
  public static final int PARSE_ERROR = -32700;
  public static final int INVALID_REQUEST = -32600;
  public static final int METHOD_NOT_FOUND = -32601;
  public static final int INVALID_PARAMS = -32602;
  public static final int INTERNAL_ERROR = -32603;

  /** Until 2025-11-25. Later revisions answer with {@link #INVALID_PARAMS}. */
  public static final int RESOURCE_NOT_FOUND = -32002;

  public static final int HEADER_MISMATCH = -32020;
  public static final int MISSING_CAPABILITY = -32021;
  public static final int UNSUPPORTED_VERSION = -32022;
  public static final int URL_ELICITATION_REQUIRED = -32042;

  /** What only a stateless revision answers with. Over HTTP each has the status 400. */
  public static final Set<Integer> STATELESS =
      Set.of(HEADER_MISMATCH, MISSING_CAPABILITY, UNSUPPORTED_VERSION);

  private ErrorCodes() {}
}

package dev.talaria.transport;

import dev.talaria.finding.Code;

/** Faults that a transport sees by itself. */
public enum TransportCode implements Code {
  COMMAND_NOT_FOUND,
  NOT_EXECUTABLE,
  FOLDER_NOT_FOUND,
  LAUNCH_FAILED,
  CMD_SHIM,
  EXITED,
  STDOUT_CLOSED,
  MISSING_NEWLINE,
  INVALID_JSON,
  TOO_LARGE
}

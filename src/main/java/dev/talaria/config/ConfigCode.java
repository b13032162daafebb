package dev.talaria.config;

import dev.talaria.finding.Code;

/** The faults that can be seen in a host's file, before anything is started. */
public enum ConfigCode implements Code {
  UNREADABLE_FILE,
  CANNOT_LAUNCH,
  INCOMPLETE_ENTRY,
  DUPLICATE_KEY,
  NOT_A_STRING,
  ARGS_NOT_A_LIST,
  BACKSLASH_ESCAPE,
  WRONG_TYPE,
  UNKNOWN_KEY,
  UNSET_VARIABLE,
  PLACEHOLDER_VALUE,
  INVALID_URL,
  TRANSPORT_KEY,
  WRONG_ROOT_KEY,
  SERVER_NAME_COLLISION,
  NOT_STRICT_JSON,
  FILE_ENCODING
}

package dev.talaria.recording;

/** What a message is in JSON-RPC. */
public enum Role {
  REQUEST,
  NOTIFICATION,
  RESPONSE,
  BATCH,
  /** Not JSON-RPC, or not a message at all. */
  NONE
}

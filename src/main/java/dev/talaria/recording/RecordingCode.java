package dev.talaria.recording;

import dev.talaria.finding.Code;

/** Faults of a recording itself. */
public enum RecordingCode implements Code {
  RECORDING_FAILED,
  RECORDING_DAMAGED
}

package dev.talaria.finding;

import java.nio.file.Path;

/** Where a finding can be seen. */
public sealed interface Evidence {
  /** The text found there, shortened and masked. */
  String excerpt();

  /** An event of the connection's recording, counted from 0. */
  record InRecording(int event, String excerpt) implements Evidence {}

  /** A line of a file, counted from 1. */
  record InFile(Path file, int line, String excerpt) implements Evidence {}
}

package dev.talaria.diagnosis;

import dev.talaria.recording.Entry;
import dev.talaria.recording.Kind;
import dev.talaria.recording.Notes;
import dev.talaria.recording.Recorder;
import dev.talaria.recording.Status;
import dev.talaria.transport.ProcessTree;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/**
 * When a start is slow, records that a package runner has not started the server yet. That is the
 * only evidence of a download, since {@code npx -y} writes nothing to a pipe.
 */
final class DownloadProbe implements Rule {
  static final String FETCHING = "fetching";

  /** These run the server as their child, so until they have one they are not done fetching. */
  private static final Pattern RUNNER =
      Pattern.compile("(?:^|/)(?:npx|npm exec|uvx|uv tool (?:run|uvx))(?: |$)");

  private static final Duration INTERVAL = Duration.ofMillis(250);

  private final Recorder recorder;
  private volatile boolean childless;

  DownloadProbe(Recorder recorder) {
    this.recorder = recorder;
  }

  @Override
  public void see(Entry entry, Case under) {
    if (under.hasAnswered() || entry.kind() == Kind.LAUNCH) {
      childless = false;
    } else if (entry.isClientRequest() && Downloads.runner(under).isPresent()) {
      ProcessHandle.of(under.launch().path("pid").asLong(0))
          .ifPresent(runner ->
              Thread.ofVirtual().name("download-probe").start(() -> watch(runner, entry.seq())));
    } else if (childless
        && (entry.isNote(StallProbe.SLOW_START) || entry.isNote(Notes.TIMEOUT))
        && Downloads.underWay(under, entry.seq()).isEmpty()) {
      recorder.append(
          Kind.NOTE,
          Notes.of(
              FETCHING,
              Downloads.runner(under).orElseThrow() + " has not started the server's process yet"));
    }
  }

  /** It looks while the request waits: after a timeout, the shutdown ends the runner's child. */
  private void watch(ProcessHandle runner, int request) {
    boolean alone = true;
    while (alone) {
      LockSupport.parkNanos(INTERVAL.toNanos());
      alone = ProcessTree.members(runner).isEmpty();
      boolean isRunner = RUNNER.matcher(ProcessTree.command(runner)).find();
      if (recorder.recording().entry(request).status() != Status.PENDING) {
        return;
      }
      childless = alone && isRunner;
    }
  }
}

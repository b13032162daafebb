package dev.talaria.diagnosis;

import dev.talaria.protocol.Methods;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Kind;
import dev.talaria.recording.Notes;
import dev.talaria.recording.Recorder;
import dev.talaria.recording.Status;
import dev.talaria.transport.ProcessTree;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * While a request waits, records a slow start, or a process that began after the request was sent
 * and holds the protocol's stdin. Wrappers such as {@code npx} hold it too, but began before.
 */
final class StallProbe implements Rule {
  static final String SLOW_START = "slow-start";
  static final String STDIN_HOLDER = "stdin-holder";

  private static final Duration STALLED = Duration.ofMillis(1500);
  private static final Duration SLOW = Duration.ofSeconds(8);

  /** Linux gives a process's age in hundredths of a second. */
  private static final Duration TOLERANCE = Duration.ofMillis(20);

  private final Recorder recorder;
  private final Queue<Integer> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean watching = new AtomicBoolean();
  private volatile long serverPid;
  private volatile boolean answered;

  StallProbe(Recorder recorder) {
    this.recorder = recorder;
  }

  @Override
  public void see(Entry entry, Case under) {
    answered = under.hasAnswered();
    if (entry.isClientRequest() && under.overStdio() && !entry.method().equals(Methods.LISTEN)) {
      serverPid = under.launch().path("pid").asLong(0);
      waiting.add(entry.seq());
      watch();
    }
  }

  /** The thread lives only while a request is pending. */
  private void watch() {
    if (!watching.getAndSet(true)) {
      Thread.ofVirtual()
          .name("stall-probe")
          .start(() -> {
            while (!waiting.isEmpty()) {
              LockSupport.parkNanos(STALLED.toNanos() / 2);
              waiting.removeIf(this::finishedWith);
            }
            watching.set(false);
            if (!waiting.isEmpty()) {
              watch();
            }
          });
    }
  }

  private boolean finishedWith(int seq) {
    Entry request = recorder.recording().entry(seq);
    Duration age = ageOf(request);
    if (request.status() != Status.PENDING) {
      return true;
    }
    if (Methods.isOpening(request.method())) {
      boolean slow = !answered && age.compareTo(SLOW) > 0;
      if (slow) {
        recorder.append(
            Kind.NOTE,
            Notes.of(
                SLOW_START,
                "no answer to " + request.method() + " after " + age.toSeconds() + " s"));
      }
      return slow || answered;
    }
    return age.compareTo(STALLED) > 0
        && ProcessHandle.of(serverPid).filter(server -> recordHolder(server, request)).isPresent();
  }

  private boolean recordHolder(ProcessHandle server, Entry request) {
    Optional<String> stdin = ProcessTree.descriptor(server.pid(), "0");
    // In a shell's pipeline all hold it, and the one that reads is the one to name.
    Deque<ProcessHandle> readersFirst = new ArrayDeque<>();
    for (ProcessHandle member : ProcessTree.members(server)) {
      if (ProcessTree.readsStdin(member)) {
        readersFirst.addFirst(member);
      } else {
        readersFirst.addLast(member);
      }
    }
    for (ProcessHandle process : readersFirst) {
      Optional<Duration> age = ProcessTree.age(process);
      Duration requestAge = ageOf(request);
      boolean younger =
          age.filter(since -> since.compareTo(requestAge.plus(TOLERANCE)) <= 0).isPresent();
      if (younger && stdin.equals(ProcessTree.descriptor(process.pid(), "0"))) {
        String command = ProcessTree.commandToRecord(process);
        recorder.append(
            Kind.NOTE,
            Notes.of(
                    STDIN_HOLDER,
                    command
                        + " (pid "
                        + process.pid()
                        + ") "
                        + (stdin.isPresent() ? "holds" : "may hold")
                        + " the protocol's stdin")
                .put("request", request.seq())
                .put("pid", process.pid())
                .put("command", command)
                .put("descriptor", stdin.orElse(""))
                .put("reading", ProcessTree.readsStdin(process)));
        return true;
      }
    }
    return false;
  }

  private Duration ageOf(Entry request) {
    return Duration.ofNanos(1000 * (recorder.micros() - request.micros()));
  }
}

package dev.talaria.diagnosis;

import dev.talaria.json.Json;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Kind;
import dev.talaria.recording.Notes;
import dev.talaria.recording.Recorder;
import dev.talaria.store.Environment;
import dev.talaria.transport.ProcessTree;
import java.nio.file.Path;
import java.time.Instant;

/**
 * After a server's exit, records whether the variable that it lacks was withheld, or who holds its
 * lock.
 */
final class ExitProbe implements Rule {
  static final String WITHHELD = "withheld";
  static final String HOLDER = "holder";

  private final Recorder recorder;
  private final Environment user;

  ExitProbe(Recorder recorder, Environment user) {
    this.recorder = recorder;
    this.user = user;
  }

  @Override
  public void see(Entry entry, Case under) {
    if (entry.kind() == Kind.EXIT && Json.text(under.json(entry.seq()), "by").equals("server")) {
      under
          .exitCause(entry.seq())
          .ifPresent(cause -> probe(cause, StderrTail.before(entry.seq(), under), under));
    }
  }

  private void probe(ExitCause cause, StderrTail stderr, Case under) {
    Path folder = Path.of(Json.text(under.launch(), "folder"));
    switch (cause.sort()) {
      case VARIABLE -> {
        String name = cause.subject();
        if (user.get(name).isPresent()) {
          recorder.append(
              Kind.NOTE,
              Notes.of(WITHHELD, name + " is set for Talaria and withheld from the server")
                  .put("variable", name));
        }
      }
      case LOCK ->
          new LockHolders(folder, under.commandWords()).find(stderr.text()).ifPresent(this::record);
      case PORT ->
          new PortHolders(folder, under.commandWords())
              .find(cause.subject())
              .ifPresent(this::record);
      default -> {}
    }
  }

  private void record(Holders.Holder holder) {
    ProcessHandle process = holder.process();
    String command = ProcessTree.commandToRecord(process);
    recorder.append(
        Kind.NOTE,
        Notes.of(HOLDER, "Process " + process.pid() + " (" + command + ") holds " + holder.what())
            .put("pid", process.pid())
            .put("command", command)
            .put("started", process.info().startInstant().orElse(Instant.EPOCH).toEpochMilli()));
  }
}

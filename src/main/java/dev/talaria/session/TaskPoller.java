package dev.talaria.session;

import dev.talaria.json.Json;
import dev.talaria.store.Units;
import dev.talaria.transport.TransportException;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Follows a task's status at the pace that the server asks for, in either era's spelling. */
final class TaskPoller {
  private static final Set<String> ENDED = Set.of("completed", "failed", "cancelled");
  private static final long DEFAULT_PAUSE_MILLIS = 1000;

  /** Sends one request in the era's manner. */
  interface Sender {
    Answer send(Request request) throws NoAnswer;
  }

  /** The steps that lead to a task's outcome. */
  interface Steps {
    Answer run() throws NoAnswer;
  }

  private final Sender sender;
  private final JsonNode id;
  private final Consumer<Progress> progress;
  private final Stopwatch watch;
  private final Duration allowed;
  private final Duration deadline;
  private JsonNode task;

  TaskPoller(
      Sender sender,
      JsonNode task,
      Consumer<Progress> progress,
      Stopwatch watch,
      Duration timeout) {
    this.sender = sender;
    this.id = task.path("taskId");
    this.task = task;
    this.progress = progress;
    this.watch = watch;
    this.allowed = timeout.multipliedBy(Pending.CEILING);
    this.deadline = watch.now().plus(allowed);
    progress.accept(Progress.ofTask(task));
  }

  boolean working() {
    return Json.text(task, "status").equals("working");
  }

  boolean ended() {
    return ENDED.contains(Json.text(task, "status"));
  }

  Request request(String method, ObjectNode params) {
    return Request.of(method, params.set("taskId", id));
  }

  Answer poll() throws NoAnswer {
    long asked =
        task.path(task.has("pollIntervalMs") ? "pollIntervalMs" : "pollInterval")
            .asLong(DEFAULT_PAUSE_MILLIS);
    try {
      Thread.sleep(ended() ? 0 : Math.clamp(asked, 20, 30_000));
    } catch (InterruptedException e) {
      throw NoAnswer.cancellation();
    }
    if (watch.now().compareTo(deadline) > 0) {
      cancel();
      throw new NoAnswer(
          TransportException.Sort.REFUSED,
          SessionCode.NO_ANSWER,
          "The task did not end in " + Units.duration(allowed) + ".",
          "If it needs longer, raise timeout or --timeout.");
    }
    Answer status = sender.send(request("tasks/get", Json.object()));
    if (!status.isProtocolError()) {
      task = status.result();
      progress.accept(Progress.ofTask(task));
    }
    return status;
  }

  /** Runs the steps, and cancels the task if the call is cancelled. */
  Answer cancelling(Steps steps) throws NoAnswer {
    try {
      return steps.run();
    } catch (NoAnswer e) {
      if (e.cancelled()) {
        cancel();
      }
      throw e;
    }
  }

  /** Nobody waits for the answer, which shows in the traffic. */
  void cancel() {
    Call.start(_ -> sender.send(request("tasks/cancel", Json.object())));
  }
}

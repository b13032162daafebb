package dev.talaria.serve.mock;

import dev.talaria.recording.Entry;
import dev.talaria.recording.Status;
import dev.talaria.replay.RecordedRequest;
import dev.talaria.session.Listing;
import java.util.List;

/**
 * All that the server said for one recorded request.
 *
 * @param rows its messages in order: notifications, questions, the answer, and what came after it
 */
record Take(RecordedRequest request, Entry asked, List<Integer> rows) {
  /** Whether a row is the answer, and not a round or a poll before it. */
  boolean endsAt(Entry row) {
    return row.seq() == last().partner();
  }

  boolean answered() {
    return last().paired() && last().status() != Status.INPUT_REQUIRED;
  }

  /** Whether the answer came by polling a task, which the mock's client is spared. */
  boolean polled() {
    return request.parts().size() > 1
        && request.parts().getLast().method().startsWith("tasks/")
        && !isPage();
  }

  private Entry last() {
    return isPage() ? asked : request.parts().getLast();
  }

  private boolean isPage() {
    return Listing.ofMethod(asked.method()).isPresent();
  }
}

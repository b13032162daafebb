package dev.talaria.diagnosis;

import dev.talaria.config.Launch;
import dev.talaria.finding.Finding;
import dev.talaria.recording.Recorder;
import dev.talaria.session.InputHandler;
import dev.talaria.session.Listed;
import dev.talaria.session.Listing;
import dev.talaria.session.NoAnswer;
import dev.talaria.session.ServerInfo;
import dev.talaria.session.Session;
import dev.talaria.session.Sessions;
import dev.talaria.store.Environment;
import dev.talaria.transport.auth.SignIn;
import java.util.Optional;

/** One short connection that counts a server's tools and calls none. */
public final class Trial {
  /**
   * How it went.
   *
   * @param server what the server said about itself, if it became ready
   * @param failure why it did not, or could not list its tools
   */
  public record Outcome(Optional<ServerInfo> server, int tools, Optional<Finding> failure) {}

  private final Session session;
  private final Environment environment;

  /** Opens a recording, and starts nothing yet. The source is the front end that asks. */
  public Trial(Launch launch, Environment environment, String source) {
    this.session =
        Sessions.recorded(launch, environment, source, SignIn.NOBODY, InputHandler.DECLINE);
    this.environment = environment;
  }

  /** Connects, lists and disconnects. */
  public Outcome run() {
    try (Recorder recorder = session.recorder();
        Diagnosis diagnosis = Diagnosis.live(recorder, environment, Diagnosis.Scope.FAULTS)) {
      try (session) {
        ServerInfo server = session.connect();
        return new Outcome(
            Optional.of(server), server.offers(Listing.TOOLS) ? countTools() : 0, Optional.empty());
      } catch (NoAnswer e) {
        recorder.flush();
        Finding cause = Causes.of(e, diagnosis.settle()).orElseGet(() -> Causes.plain(e, session));
        return new Outcome(Optional.empty(), 0, Optional.of(cause));
      }
    }
  }

  private int countTools() throws NoAnswer {
    Listed tools = session.list(Listing.TOOLS);
    if (tools.items().isEmpty() && tools.failure().isPresent()) {
      throw tools.failure().get();
    }
    return tools.items().size();
  }

  /** Ends a run from another thread. */
  public void cancel() {
    session.close();
  }
}

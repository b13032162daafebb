package dev.talaria.ui.model;

import dev.talaria.config.Launch;
import dev.talaria.diagnosis.Diagnosis;
import dev.talaria.recording.Recording;
import dev.talaria.session.Connector;
import dev.talaria.session.InputHandler;
import dev.talaria.session.Listed;
import dev.talaria.session.Listing;
import dev.talaria.session.Session;
import dev.talaria.session.Sessions;
import dev.talaria.session.State;
import dev.talaria.store.Environment;
import dev.talaria.transport.auth.SignIn;

/** A session with its recorder and its diagnosis, from connecting to disconnecting. It blocks. */
final class Connection {
  private static final String SOURCE = "window";

  private final Environment environment;
  private final Session session;
  private final Diagnosis diagnosis;

  private Connection(Environment environment, Session session, Diagnosis diagnosis) {
    this.environment = environment;
    this.session = session;
    this.diagnosis = diagnosis;
    // A stateless server sends no logs unless it is asked to.
    session.presetLogLevel("debug");
  }

  /** Starts the recording, but not yet the server. */
  static Connection of(Launch launch, Environment environment, InputHandler inputs, SignIn signIn) {
    Session session = Sessions.recorded(launch, environment, SOURCE, signIn, inputs);
    return new Connection(environment, session, Diagnosis.live(session.recorder(), environment));
  }

  /** Whether a launch is of this same server, whichever protocol it asks for. */
  boolean reaches(Launch launch) {
    return session.launch().withProtocol(launch.protocol()).equals(launch);
  }

  /** Ends the server, and hands the recording on to a launch that it {@link #reaches}. */
  Connection successor(Launch launch, InputHandler inputs, SignIn signIn) {
    session.close();
    Connector connector = Connector.of(launch, environment, signIn);
    return new Connection(
        environment, new Session(launch, session.recorder(), connector, inputs), diagnosis);
  }

  Session session() {
    return session;
  }

  Recording recording() {
    return session.recorder().recording();
  }

  Diagnosis diagnosis() {
    return diagnosis;
  }

  /** Calls a listener, on any thread, when the state or a listing has changed. */
  void listen(Runnable changed) {
    session.listen(
        new Session.Listener() {
          @Override
          public void stateChanged(State state) {
            changed.run();
          }

          @Override
          public void listed(Listing listing, Listed listed) {
            changed.run();
          }
        });
  }

  /** Ends the server and the recording, which stays readable for as long as a pane holds it. */
  void close() {
    session.close();
    diagnosis.settle();
    session.recorder().close();
  }
}

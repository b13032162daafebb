package dev.talaria.serve.mock;

import dev.talaria.recording.Recording;
import dev.talaria.serve.front.Peer;
import dev.talaria.store.FileProblem;

/** A recording as a server. All its clients share one place in each series of answers. */
public final class Mock implements Peer.Source {
  private final Recording recording;
  private final Takes takes;
  private final Identity identity;

  public Mock(Recording recording) throws FileProblem {
    if (recording.entries().noneMatch(entry -> entry.isClientRequest() && entry.paired())) {
      throw new FileProblem(
          recording.file(), 0, "its server answered no request, so there is nothing to play.");
    }
    this.recording = recording;
    takes = new Takes(recording);
    identity = new Identity(recording);
  }

  @Override
  public Peer open(Peer.Client client) {
    return new MockConnection(recording, takes, identity, client);
  }
}

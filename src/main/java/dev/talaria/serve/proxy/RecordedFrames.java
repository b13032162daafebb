package dev.talaria.serve.proxy;

import dev.talaria.finding.Severity;
import dev.talaria.json.Limits;
import dev.talaria.recording.Direction;
import dev.talaria.recording.Envelope;
import dev.talaria.recording.Kind;
import dev.talaria.recording.Notes;
import dev.talaria.recording.Recorder;
import dev.talaria.transport.Framer;
import dev.talaria.transport.Splitter;
import dev.talaria.transport.TransportCode;

/** Queues one direction's frames for the recording. */
record RecordedFrames(Recorder recorder, Direction direction) implements Framer.Sink {
  Splitter splitter() {
    return new Framer(this, Limits.CURRENT.messageBytes());
  }

  @Override
  public void frame(byte[] bytes, Envelope envelope) {
    boolean stray = direction == Direction.IN && !envelope.isMessage();
    recorder.queue(direction, stray ? Kind.STDOUT : Kind.MESSAGE, bytes, envelope);
  }

  @Override
  public int settledLength(byte[] text) {
    return recorder.secrets().beforeKnownSecret(text, text.length);
  }

  @Override
  public void tooLarge(byte[] start) {
    recorder.append(
        Kind.NOTE,
        Notes.fault(
            TransportCode.TOO_LARGE,
            Severity.WARNING,
            "A message of more than %d MiB was passed on, but not recorded."
                .formatted(Limits.CURRENT.messageBytes() >> 20),
            "To record such messages, raise " + Limits.MESSAGE_VARIABLE + "."));
  }
}

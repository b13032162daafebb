package dev.talaria.serve.proxy;

import dev.talaria.recording.Recorder;
import dev.talaria.transport.Splitter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Passes a stream on as it comes, and shows it to a splitter. The splitter only queues events, so
 * that they keep their order while the disk waits until the bytes are on their way.
 */
final class Tee implements Splitter {
  private final Splitter recording;
  private final OutputStream out;
  private final Runnable onReaderGone;
  private boolean recordingFailed;
  private boolean readerGone;

  Tee(Splitter recording, OutputStream out, Runnable onReaderGone) {
    this.recording = recording;
    this.out = out;
    this.onReaderGone = onReaderGone;
  }

  /** Returns when the input ends. */
  void pump(InputStream in, Recorder recorder) {
    Runnable flush = recorder::flush;
    drain(in, () -> guarded(flush));
  }

  @Override
  public void feed(byte[] bytes, int from, int to) {
    guarded(() -> recording.feed(bytes, from, to));
    if (readerGone) {
      return;
    }
    try {
      out.write(bytes, from, to - from);
      out.flush();
    } catch (IOException e) {
      readerGone = true;
      onReaderGone.run();
    }
  }

  @Override
  public boolean holding() {
    return !recordingFailed && recording.holding();
  }

  @Override
  public void pause() {
    guarded(recording::pause);
  }

  @Override
  public void end() {
    guarded(recording::end);
  }

  /** Whatever happens to the recording, the host keeps its server. */
  private void guarded(Runnable step) {
    try {
      if (!recordingFailed) {
        step.run();
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      recordingFailed = true;
    }
  }
}

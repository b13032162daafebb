package dev.talaria.transport;

import dev.talaria.recording.Direction;
import dev.talaria.recording.Envelope;
import dev.talaria.recording.Kind;
import dev.talaria.recording.Recorder;
import java.util.Arrays;

/**
 * Records a server's stderr a line at a time. An unfinished line shows after a pause, and a very
 * long one in parts, but never cut through a secret or a character.
 */
public final class StderrLines implements Splitter {
  private static final int LONGEST = 1 << 16;

  private final Recorder recorder;
  private final Chunks held = new Chunks();
  private boolean partlyShown;

  public StderrLines(Recorder recorder) {
    this.recorder = recorder;
  }

  @Override
  public void feed(byte[] bytes, int from, int to) {
    int start = from;
    for (int end = Splitter.lineEnd(bytes, start, to);
        end < to;
        end = Splitter.lineEnd(bytes, start, to)) {
      if (holding()) {
        held.add(bytes, start, end);
        record(held.take());
      } else if (end > start || !partlyShown) {
        record(Arrays.copyOfRange(bytes, start, end));
      }
      partlyShown = false;
      start = end + 1;
    }
    held.add(bytes, start, to);
    if (held.size() > LONGEST) {
      pause();
    }
  }

  @Override
  public boolean holding() {
    return held.size() > 0;
  }

  @Override
  public void pause() {
    byte[] line = held.take();
    int cut = wholeCharacters(line, recorder.secrets().settledLength(line));
    if (cut > 0) {
      record(Arrays.copyOf(line, cut));
      partlyShown = true;
    }
    held.add(line, cut, line.length);
  }

  private static int wholeCharacters(byte[] line, int length) {
    for (int back = 1; back <= Math.min(3, length) && line[length - back] < 0; back++) {
      int lead = line[length - back] & 0xff;
      if (lead >= 0xc0) {
        return back < (lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4) ? length - back : length;
      }
    }
    return length;
  }

  @Override
  public void end() {
    if (holding()) {
      record(held.take());
    }
  }

  private void record(byte[] line) {
    recorder.queue(Direction.IN, Kind.STDERR, line, Envelope.NONE);
  }
}

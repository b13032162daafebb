package dev.talaria.ui.result;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.BooleanSupplier;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.LineUnavailableException;
import javax.sound.sampled.SourceDataLine;
import javax.sound.sampled.UnsupportedAudioFileException;

/** Plays audio in the formats that the JDK can decode. */
final class Player {
  private Player() {}

  static boolean understands(Blob blob) {
    try (InputStream bytes = blob.open()) {
      AudioSystem.getAudioFileFormat(bytes);
      return true;
    } catch (UnsupportedAudioFileException | IOException | IllegalArgumentException e) {
      return false;
    }
  }

  /** Blocks until the sound has ended or is no longer wanted. */
  static void play(Blob blob, BooleanSupplier wanted) throws IOException {
    try (AudioInputStream encoded = AudioSystem.getAudioInputStream(blob.open());
        AudioInputStream samples = AudioSystem.getAudioInputStream(pcm(encoded), encoded);
        SourceDataLine speaker = AudioSystem.getSourceDataLine(samples.getFormat())) {
      speaker.open(samples.getFormat());
      speaker.start();
      byte[] piece = new byte[1024 * samples.getFormat().getFrameSize()];
      for (int count; wanted.getAsBoolean() && (count = samples.read(piece)) > 0; ) {
        speaker.write(piece, 0, count);
      }
      if (wanted.getAsBoolean()) {
        speaker.drain();
      }
    } catch (UnsupportedAudioFileException
        | LineUnavailableException
        | IllegalArgumentException e) {
      throw new IOException("No sound device here takes this audio. Save it to listen.", e);
    }
  }

  private static AudioFormat pcm(AudioInputStream audio) {
    AudioFormat given = audio.getFormat();
    return new AudioFormat(given.getSampleRate(), 16, given.getChannels(), true, false);
  }
}

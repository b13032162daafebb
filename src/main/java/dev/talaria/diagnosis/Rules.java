package dev.talaria.diagnosis;

import dev.talaria.recording.Recorder;
import dev.talaria.store.Environment;
import java.util.List;

/** The rules that a diagnosis applies, in order. */
final class Rules {
  private Rules() {}

  static List<Rule> of(Diagnosis.Scope scope) {
    return List.of(new NoteRule());
  }

  static List<Rule> withProbes(Diagnosis.Scope scope, Recorder recorder, Environment environment) {
    return of(scope);
  }
}

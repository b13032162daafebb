package dev.talaria.diagnosis;

import dev.talaria.recording.Entry;

/** Looks at a recording's events in order, and reports what it recognises. */
interface Rule {
  void see(Entry entry, Case under);
}

package dev.talaria.diagnosis;

import dev.talaria.finding.Code;

/** A code that a recorded note names, perhaps one from a later release. */
record RecordedCode(String name) implements Code {}

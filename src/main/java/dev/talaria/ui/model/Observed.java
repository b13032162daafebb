package dev.talaria.ui.model;

import dev.talaria.diagnosis.Diagnosis;
import dev.talaria.finding.Finding;
import dev.talaria.recording.Recording;
import dev.talaria.session.Listed;
import dev.talaria.session.Listing;
import dev.talaria.session.ServerInfo;
import dev.talaria.session.Session;
import dev.talaria.session.State;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** What is known of a server: its recording, its findings, and what it last said about itself. */
final class Observed {
  final ObjectProperty<@Nullable Recording> recording = new SimpleObjectProperty<>();
  final ObjectProperty<@Nullable ServerInfo> info = new SimpleObjectProperty<>();
  final ObjectProperty<List<Finding>> findings = new SimpleObjectProperty<>(List.of());
  private final Map<Listing, ObjectProperty<@Nullable Listed>> listings =
      new EnumMap<>(Listing.class);
  private final Runnable changed;
  private @Nullable Diagnosis diagnosis;

  /** {@code changed} is called on any thread when the recording or its findings have grown. */
  Observed(Runnable changed) {
    this.changed = changed;
  }

  ObjectProperty<@Nullable Listed> listing(Listing listing) {
    return listings.computeIfAbsent(listing, _ -> new SimpleObjectProperty<>());
  }

  void follow(Recording next, Diagnosis itsDiagnosis) {
    diagnosis = itsDiagnosis;
    next.listen(changed);
    itsDiagnosis.listen(changed);
    recording.set(next);
  }

  /** Takes over what a session knows now. What it does not know stays as it last was. */
  void read(Session session) {
    session.server().ifPresent(info::set);
    boolean ready = session.state().phase() == State.Phase.READY;
    for (Listing listing : Listing.values()) {
      Optional<Listed> listed = session.listing(listing);
      if (listed.isPresent()) {
        listing(listing).set(listed.get());
      } else if (ready && session.server().filter(server -> !server.offers(listing)).isPresent()) {
        listing(listing).set(null);
      }
    }
  }

  void readFindings(List<Finding> ofEntry) {
    List<Finding> all = new ArrayList<>(ofEntry);
    if (diagnosis != null) {
      all.addAll(diagnosis.findings());
    }
    if (!all.equals(findings.get())) {
      findings.set(List.copyOf(all));
    }
  }
}

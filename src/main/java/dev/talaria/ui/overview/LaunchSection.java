package dev.talaria.ui.overview;

import dev.talaria.config.CommandWords;
import dev.talaria.config.Review;
import dev.talaria.config.ServerEntry;
import dev.talaria.json.Json;
import dev.talaria.recording.Kind;
import dev.talaria.recording.Recording;
import dev.talaria.text.Units;
import dev.talaria.ui.base.Facts;
import dev.talaria.ui.base.Latest;
import dev.talaria.ui.base.Notice;
import dev.talaria.ui.base.Tone;
import dev.talaria.ui.model.ServerModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Exactly what was launched, as the recording has it; before that, what the entry would launch. */
final class LaunchSection extends Section {
  private final ServerModel server;
  private final Latest reads = new Latest();

  LaunchSection(ServerModel server) {
    super("Launch");
    this.server = server;
    server.entryProperty().subscribe(() -> read());
    server.recordingProperty().subscribe(() -> read());
    server
        .revisionProperty()
        .map(_ -> server.recording().map(it -> it.count(Kind.LAUNCH)).orElse(0))
        .subscribe(_ -> read());
  }

  private void read() {
    Optional<Recording> recording = server.recording().filter(it -> it.count(Kind.LAUNCH) > 0);
    Optional<ServerEntry> entry = server.entry();
    reads.<Supplier<Facts>>run(
        () -> {
          if (recording.isEmpty() && entry.isPresent()) {
            Review review = Review.of(entry.get());
            return () -> planned(review);
          }
          JsonNode launch = recording.map(LaunchSection::lastLaunch).orElse(Json.missing());
          return () -> launched(launch);
        },
        facts -> setContent(withOrigin(facts.get())),
        failure ->
            setContent(withOrigin(new Facts()), new Notice(Notice.describe(failure), Tone.DANGER)));
  }

  private static JsonNode lastLaunch(Recording recording) {
    int seq = recording.size() - 1;
    while (recording.entry(seq).kind() != Kind.LAUNCH) {
      seq--;
    }
    return recording.read(seq).json();
  }

  private static Facts planned(Review review) {
    boolean command = review.folder().isPresent();
    return new Facts()
        .code(
            command ? "Command" : "URL",
            review.entry().isDemo() ? review.entry().display() : review.target())
        .code("Folder", review.folder().map(Path::toString).orElse(""))
        .code(command ? "Granted" : "Headers", String.join(" ", review.granted().keySet()));
  }

  private static Facts launched(JsonNode launch) {
    List<String> words = new ArrayList<>(texts(launch, "args"));
    words.addFirst(Json.text(launch, "command"));
    List<String> inherited = new ArrayList<>(texts(launch, "variables"));
    inherited.removeAll(texts(launch, "granted"));
    Facts facts = new Facts();
    if (!launch.isMissingNode()) {
      facts.node("Command", Folded.text(CommandWords.join(words)));
    }
    String program = Json.text(launch, "program");
    return facts
        .code("Program", program.equals(words.getFirst()) ? "" : program)
        .code("Folder", Json.text(launch, "folder"))
        .code("Granted", String.join(" ", texts(launch, "granted")))
        .code("Inherited", Units.shorten(String.join(" ", inherited), 2000));
  }

  private Facts withOrigin(Facts facts) {
    server
        .entry()
        .ifPresent(entry ->
            entry.file().ifPresent(file -> facts.code("Entry", file + ":" + entry.line())));
    server.recording().ifPresent(recording -> facts.code("Recording", recording.file().toString()));
    return facts;
  }

  private static List<String> texts(JsonNode launch, String key) {
    return Json.items(launch.path(key)).stream().map(Json::text).toList();
  }
}

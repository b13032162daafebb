package dev.talaria.session;

import dev.talaria.json.Json;
import dev.talaria.protocol.Methods;
import dev.talaria.protocol.Revision;
import dev.talaria.recording.Entry;
import dev.talaria.recording.Recording;
import dev.talaria.recording.Role;
import dev.talaria.recording.Status;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a server said about itself in a recording: what a session would know, for when there is
 * none. The getters do not block.
 */
public final class Recollection {
  private final Recording recording;
  private final Map<Listing, Listed> listings = new ConcurrentHashMap<>();
  private final Map<Listing, List<JsonNode>> pages = new EnumMap<>(Listing.class);
  private volatile @Nullable ServerInfo server;
  private int next;

  public Recollection(Recording recording) {
    this.recording = recording;
  }

  /** Reads what has been added to the recording, and returns whether anything is known anew. */
  public synchronized boolean catchUp() {
    Set<Listing> grown = EnumSet.noneOf(Listing.class);
    boolean introduced = false;
    for (; next < recording.size(); next++) {
      Entry entry = recording.entry(next);
      if (entry.role() == Role.RESPONSE && entry.status() == Status.OK && entry.paired()) {
        introduced |= readIntroduction(entry);
        Listing.ofMethod(entry.method()).ifPresent(listing -> grown.add(readPage(listing, entry)));
      }
    }
    for (Listing listing : grown) {
      List<JsonNode> items = List.copyOf(pages.getOrDefault(listing, List.of()));
      listings.put(listing, new Listed(items, Optional.empty(), Optional.empty()));
    }
    return introduced || !grown.isEmpty();
  }

  public Optional<ServerInfo> server() {
    return Optional.ofNullable(server);
  }

  public Optional<Listed> listing(Listing listing) {
    return Optional.ofNullable(listings.get(listing));
  }

  private boolean readIntroduction(Entry answer) {
    boolean handshake = answer.method().equals(Methods.INITIALIZE);
    if (!handshake && !answer.method().equals(Methods.DISCOVER)) {
      return false;
    }
    JsonNode result = recording.read(answer.seq()).json().path("result");
    Optional<Revision> revision =
        handshake
            ? Revision.of(Json.text(result, "protocolVersion"))
            : Optional.of(Revision.NEWEST);
    revision.ifPresent(
        spoken -> server = ServerInfo.of(spoken, recording.header().transport(), result));
    return revision.isPresent();
  }

  private Listing readPage(Listing listing, Entry answer) {
    if (!recording.read(answer.partner()).json().path("params").hasNonNull("cursor")) {
      pages.remove(listing);
    }
    JsonNode items = recording.read(answer.seq()).json().path("result").path(listing.key());
    pages.computeIfAbsent(listing, _ -> new ArrayList<>()).addAll(Json.items(items));
    return listing;
  }
}

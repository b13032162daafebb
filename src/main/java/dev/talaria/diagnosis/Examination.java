package dev.talaria.diagnosis;

import dev.talaria.config.ServerEntry;
import dev.talaria.finding.Evidence;
import dev.talaria.finding.Finding;
import dev.talaria.finding.Severity;
import dev.talaria.protocol.ErrorCodes;
import dev.talaria.session.Answer;
import dev.talaria.session.Listed;
import dev.talaria.session.Listing;
import dev.talaria.session.NoAnswer;
import dev.talaria.session.ServerInfo;
import dev.talaria.session.Session;
import dev.talaria.text.Units;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/**
 * What came of connecting to a server, listing everything and shutting it down. No tool is called.
 *
 * @param server empty if no connection was made
 * @param findings those of its entry and of its connection, the most severe first
 */
public record Examination(
    Optional<ServerInfo> server,
    Map<Listing, List<JsonNode>> listings,
    List<Finding> findings,
    Duration took) {

  /** Examines a session that has not been started, and closes it. */
  public static Examination of(
      ServerEntry entry, Session session, Supplier<List<Finding>> diagnosed) {
    long start = System.nanoTime();
    Map<Listing, List<JsonNode>> listings = new EnumMap<>(Listing.class);
    List<Finding> findings = new ArrayList<>(entry.findings());
    Optional<ServerInfo> server = connect(session);
    for (Listing listing :
        List.of(Listing.TOOLS, Listing.RESOURCES, Listing.TEMPLATES, Listing.PROMPTS)) {
      if (server.filter(info -> info.offers(listing)).isPresent()) {
        Listed listed = session.list(listing);
        listings.put(listing, listed.items());
        listed
            .error()
            .filter(error ->
                listing != Listing.TEMPLATES || error.errorCode() != ErrorCodes.METHOD_NOT_FOUND)
            .ifPresent(error -> findings.add(refused(listing, error, session)));
      }
    }
    session.close();
    findings.addAll(diagnosed.get());
    findings.sort(Comparator.comparing(Finding::severity));
    return new Examination(server, listings, findings, Duration.ofNanos(System.nanoTime() - start));
  }

  private static Optional<ServerInfo> connect(Session session) {
    try {
      return Optional.of(session.connect());
    } catch (NoAnswer amongTheFindings) {
      return Optional.empty();
    }
  }

  private static Finding refused(Listing listing, Answer error, Session session) {
    String said = session.recorder().secrets().redact(Units.shorten(error.errorText(), 300));
    return new Finding(
        DiagnosisCode.LIST_FAILED,
        Severity.ERROR,
        session.launch().name(),
        "The server declares "
            + listing.capability()
            + ", but "
            + listing.method()
            + " failed: "
            + said,
        "Mend that handler, or do not declare the capability.",
        new Evidence.InRecording(error.seq(), said));
  }

  public List<JsonNode> items(Listing listing) {
    return listings.getOrDefault(listing, List.of());
  }

  public long count(Severity severity) {
    return findings.stream().filter(finding -> finding.severity() == severity).count();
  }
}

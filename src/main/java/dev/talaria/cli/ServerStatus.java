package dev.talaria.cli;

import dev.talaria.config.Approvals;
import dev.talaria.config.ConfigCode;
import dev.talaria.config.ConfigException;
import dev.talaria.config.Overrides;
import dev.talaria.config.ServerEntry;
import dev.talaria.diagnosis.Trial;
import dev.talaria.finding.Finding;
import dev.talaria.finding.Severity;
import dev.talaria.store.FileProblem;
import dev.talaria.text.Units;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/** What {@code list --connect} finds out about a server. */
record ServerStatus(String state, OptionalInt tools, Optional<Finding> failure) {
  private static final int AT_ONCE = 4;

  ServerStatus(String state) {
    this(state, OptionalInt.empty(), Optional.empty());
  }

  /** Such as {@code ready, 3 tools}. */
  String summary() {
    return tools.isPresent() ? state + ", " + Units.count(tools.getAsInt(), "tool") : state;
  }

  static Map<ServerEntry, ServerStatus> of(List<ServerEntry> entries, Overrides overrides) {
    return entries.stream()
        .gather(Gatherers.mapConcurrent(AT_ONCE, entry -> Map.entry(entry, of(entry, overrides))))
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private static ServerStatus of(ServerEntry entry, Overrides overrides) {
    if (!entry.enabled()) {
      return new ServerStatus("disabled");
    }
    try {
      if (entry.fromProject() && !new Approvals(entry.environment()).isApproved(entry)) {
        return new ServerStatus("unapproved");
      }
      Trial.Outcome outcome = new Trial(entry.launch(overrides), entry.environment(), "cli").run();
      return outcome.server().isPresent()
          ? new ServerStatus("ready", OptionalInt.of(outcome.tools()), Optional.empty())
          : new ServerStatus("failed", OptionalInt.empty(), outcome.failure());
    } catch (ConfigException | FileProblem e) {
      return new ServerStatus(
          "failed",
          OptionalInt.empty(),
          Optional.of(
              new Finding(
                  ConfigCode.CANNOT_LAUNCH,
                  Severity.ERROR,
                  entry.name(),
                  String.valueOf(e.getMessage()),
                  "")));
    }
  }
}

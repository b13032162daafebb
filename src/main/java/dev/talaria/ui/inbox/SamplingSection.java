package dev.talaria.ui.inbox;

import dev.talaria.config.SamplingPolicy;
import dev.talaria.input.SamplingCounts;
import dev.talaria.text.Units;
import dev.talaria.ui.base.Facts;
import dev.talaria.ui.base.Nodes;
import dev.talaria.ui.model.ServerModel;
import dev.talaria.ui.overview.Section;

/** The overview's account of a server's sampling: its limits, and what has happened so far. */
final class SamplingSection extends Section {
  SamplingSection(ServerModel server, ServerInbox inbox) {
    super("Sampling");
    inbox.totals().subscribe((_, totals) -> show(server, totals));
    server.sessionProperty().subscribe(_ -> show(server, inbox.totals().getValue()));
  }

  private void show(ServerModel server, SamplingCounts.Totals totals) {
    server
        .session()
        .map(session -> session.launch().sampling())
        .ifPresent(policy ->
            setContent(
                policy.enabled()
                    ? new Facts()
                        .text("So far", describe(totals))
                        .text("Limits", describe(policy))
                        .code("Model", policy.model().orElse(""))
                        .code("Allowed", String.join(", ", policy.allowedModels()))
                    : Nodes.label("Not offered to this server (sampling.enabled)", "muted")));
  }

  private static String describe(SamplingCounts.Totals totals) {
    return String.join(
        " · ",
        Units.count(totals.requests(), "request"),
        Units.count(totals.refusals(), "refusal"),
        Units.count(totals.errors(), "error"),
        (totals.estimated() ? "about " : "") + Units.count(totals.tokens(), "token"));
  }

  private static String describe(SamplingPolicy policy) {
    return String.join(
        " · ",
        policy.maxPerMinute() + " a minute",
        Units.count(policy.maxTokens(), "token"),
        Units.count(policy.maxToolRounds(), "tool round"),
        Units.duration(policy.timeout()));
  }
}

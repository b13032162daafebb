package dev.talaria.cli;

import dev.talaria.config.Overrides;
import dev.talaria.session.Protocols;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The launch options, with those that hold only where Talaria itself is the client. */
final class SessionOptions extends LaunchOptions {
  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to wait for each answer.")
  private @Nullable String timeout;

  @Option(
      names = "--protocol",
      paramLabel = "REVISION",
      description = "Force a revision, such as 2025-11-25, or an era: legacy or stateless.")
  private @Nullable String protocol;

  @Override
  Overrides overrides() throws UsageException {
    return overrides(
        OptionValues.seconds(timeout, "--timeout"),
        OptionValues.oneOf(protocol, Protocols.choices(), "--protocol"));
  }
}

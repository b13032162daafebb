package dev.talaria.config;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A server's {@code sampling} settings.
 *
 * @param model the model to use whatever the server hints at
 * @param maxToolRounds how many rounds of tool use may follow each other; 0 forbids tools
 * @param allowedModels the models that may be used; empty allows all
 */
public record SamplingPolicy(
    boolean enabled,
    Optional<String> model,
    int maxTokens,
    Duration timeout,
    int maxPerMinute,
    int maxToolRounds,
    List<String> allowedModels) {

  public static final SamplingPolicy DEFAULT =
      new SamplingPolicy(true, Optional.empty(), 4096, Duration.ofSeconds(30), 10, 5, List.of());
}

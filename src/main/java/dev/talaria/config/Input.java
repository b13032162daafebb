package dev.talaria.config;

import java.util.List;
import java.util.Optional;

/**
 * A value that VS Code asks for when it starts a server.
 *
 * @param options the values to pick from; empty for free text
 */
public record Input(
    String id,
    String description,
    boolean password,
    Optional<String> preset,
    List<String> options) {}

/** Reads YAML, JSON and TOML into one kind of tree that remembers where each value is written. */
@NullMarked
package dev.talaria.config.syntax;

import org.jspecify.annotations.NullMarked;

/** Measures the installed build beside its baselines; {@code packaging/benchmark} starts it. */
@NullMarked
package dev.talaria.bench;

import org.jspecify.annotations.NullMarked;

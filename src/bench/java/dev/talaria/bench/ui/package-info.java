/** What the benchmark runs inside a window's own process. */
@NullMarked
package dev.talaria.bench.ui;

import org.jspecify.annotations.NullMarked;

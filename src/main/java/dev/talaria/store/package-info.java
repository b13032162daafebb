/** Talaria's surroundings: its environment, its own folder, and the versioned files in it. */
@NullMarked
package dev.talaria.store;

import org.jspecify.annotations.NullMarked;

/** Structural comparison of JSON, of text and of tool lists. It knows nothing of sessions. */
@NullMarked
package dev.talaria.replay.diff;

import org.jspecify.annotations.NullMarked;

/** A recording in the window, live or reopened: its timeline, stderr, logs and exports. */
@NullMarked
package dev.talaria.ui.traffic;

import org.jspecify.annotations.NullMarked;

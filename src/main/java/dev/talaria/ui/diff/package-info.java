/** Differences between two results, side by side. */
@NullMarked
package dev.talaria.ui.diff;

import org.jspecify.annotations.NullMarked;

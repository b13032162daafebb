/** Replaying, comparing and exporting recordings. */
@NullMarked
package dev.talaria.ui.replay;

import org.jspecify.annotations.NullMarked;

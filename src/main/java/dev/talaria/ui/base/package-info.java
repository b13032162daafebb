/** What every pane is built from: the way to the FX thread, the theme and the small controls. */
@NullMarked
package dev.talaria.ui.base;

import org.jspecify.annotations.NullMarked;

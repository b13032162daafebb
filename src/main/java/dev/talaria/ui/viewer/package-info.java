/** Controls that show text and JSON of any size, for every pane to use. */
@NullMarked
package dev.talaria.ui.viewer;

import org.jspecify.annotations.NullMarked;

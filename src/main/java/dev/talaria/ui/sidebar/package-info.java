/** The list on the left: servers grouped by file, and recordings below them. */
@NullMarked
package dev.talaria.ui.sidebar;

import org.jspecify.annotations.NullMarked;

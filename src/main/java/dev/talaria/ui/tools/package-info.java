/** The Tools pane: a server's tools, the form of one, and its result. */
@NullMarked
package dev.talaria.ui.tools;

import org.jspecify.annotations.NullMarked;

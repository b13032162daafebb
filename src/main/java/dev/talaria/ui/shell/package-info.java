/** The frame around the panes. {@code Parts} is where each pane is wired in. */
@NullMarked
package dev.talaria.ui.shell;

import org.jspecify.annotations.NullMarked;

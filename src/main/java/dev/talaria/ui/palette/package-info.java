/** The palette that Ctrl+K opens: a search over servers, tools, saved calls and commands. */
@NullMarked
package dev.talaria.ui.palette;

import org.jspecify.annotations.NullMarked;

/** The command line: one class a command, with no protocol logic and no JavaFX. */
@NullMarked
package dev.talaria.cli;

import org.jspecify.annotations.NullMarked;

/** The Checks pane: build, edit, save and run acceptance checks. */
@NullMarked
package dev.talaria.ui.checks;

import org.jspecify.annotations.NullMarked;

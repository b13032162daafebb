/** The Tasks pane. */
@NullMarked
package dev.talaria.ui.tasks;

import org.jspecify.annotations.NullMarked;

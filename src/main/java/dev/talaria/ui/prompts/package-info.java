/** The Prompts pane. */
@NullMarked
package dev.talaria.ui.prompts;

import org.jspecify.annotations.NullMarked;

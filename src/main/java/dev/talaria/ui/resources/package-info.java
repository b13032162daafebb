/** The Resources pane. */
@NullMarked
package dev.talaria.ui.resources;

import org.jspecify.annotations.NullMarked;

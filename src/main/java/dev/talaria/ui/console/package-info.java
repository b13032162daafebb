/** The console, which sends any request, notification or malformed line as it was typed. */
@NullMarked
package dev.talaria.ui.console;

import org.jspecify.annotations.NullMarked;

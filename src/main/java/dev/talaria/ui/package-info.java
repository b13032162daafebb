/** The window. It has a package for each pane, and holds no protocol logic. */
@NullMarked
package dev.talaria.ui;

import org.jspecify.annotations.NullMarked;

/** The way to a connection: typing a command line or URL, and reviewing it before it runs. */
@NullMarked
package dev.talaria.ui.connect;

import org.jspecify.annotations.NullMarked;

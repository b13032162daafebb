/** What a host shows its model of a server's tools, and what Hermes has logged. */
@NullMarked
package dev.talaria.ui.hostview;

import org.jspecify.annotations.NullMarked;

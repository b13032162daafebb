/** Answers a server's sampling and elicitation requests, within the limits of its entry. */
@NullMarked
package dev.talaria.input;

import org.jspecify.annotations.NullMarked;

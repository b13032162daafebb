/** The inbox, where a person answers the sampling and elicitation requests of every server. */
@NullMarked
package dev.talaria.ui.inbox;

import org.jspecify.annotations.NullMarked;

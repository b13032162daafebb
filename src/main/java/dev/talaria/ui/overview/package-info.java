/** The Overview tab: who a server is, what was launched, and what runs now. */
@NullMarked
package dev.talaria.ui.overview;

import org.jspecify.annotations.NullMarked;

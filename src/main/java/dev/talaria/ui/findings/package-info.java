/** The Findings tab: what is wrong, where to see it, and how to fix it. */
@NullMarked
package dev.talaria.ui.findings;

import org.jspecify.annotations.NullMarked;

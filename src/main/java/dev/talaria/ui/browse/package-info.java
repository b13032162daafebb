/** What the Resources and Prompts panes share: a list, a form and a result, side by side. */
@NullMarked
package dev.talaria.ui.browse;

import org.jspecify.annotations.NullMarked;

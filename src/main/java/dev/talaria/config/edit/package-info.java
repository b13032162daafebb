/** Changes to hosts' files: shown first, made in one step, and never more than was asked. */
@NullMarked
package dev.talaria.config.edit;

import org.jspecify.annotations.NullMarked;

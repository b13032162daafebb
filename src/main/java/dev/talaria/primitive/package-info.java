/** Resources, resource templates and prompts, as things with arguments that can be asked for. */
@NullMarked
package dev.talaria.primitive;

import org.jspecify.annotations.NullMarked;

/** JSON that keeps every digit and field, paths into it, and the limits on reading it. */
@NullMarked
package dev.talaria.json;

import org.jspecify.annotations.NullMarked;

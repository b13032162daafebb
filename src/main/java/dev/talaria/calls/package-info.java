/** Tool calls that outlast a connection: remembered, saved by name, or copied as text. */
@NullMarked
package dev.talaria.calls;

import org.jspecify.annotations.NullMarked;

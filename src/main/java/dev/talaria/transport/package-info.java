/** Bytes in and out: processes, framing, HTTP and SSE. Everything is recorded on its way. */
@NullMarked
package dev.talaria.transport;

import org.jspecify.annotations.NullMarked;

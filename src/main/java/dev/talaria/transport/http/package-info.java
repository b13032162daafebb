/** MCP over HTTP: Streamable HTTP in both eras, and the older HTTP+SSE. */
@NullMarked
package dev.talaria.transport.http;

import org.jspecify.annotations.NullMarked;

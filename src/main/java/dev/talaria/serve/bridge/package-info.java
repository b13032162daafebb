/** Talaria as an MCP server, through which a coding agent debugs the configured servers. */
@NullMarked
package dev.talaria.serve.bridge;

import org.jspecify.annotations.NullMarked;

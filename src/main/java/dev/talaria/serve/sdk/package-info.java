/** Serves tools, resources and prompts, described once, through the MCP SDK in both eras. */
@NullMarked
package dev.talaria.serve.sdk;

import org.jspecify.annotations.NullMarked;

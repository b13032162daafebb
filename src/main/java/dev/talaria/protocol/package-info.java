/** The vocabulary of JSON-RPC and MCP: revisions, methods, error codes, meta keys and messages. */
@NullMarked
package dev.talaria.protocol;

import org.jspecify.annotations.NullMarked;

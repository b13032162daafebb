/** Stands between a host and its server, and records what passes. */
@NullMarked
package dev.talaria.serve.proxy;

import org.jspecify.annotations.NullMarked;

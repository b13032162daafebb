/** Offers a server to clients on stdio or on loopback HTTP, for the proxy and the mock. */
@NullMarked
package dev.talaria.serve.front;

import org.jspecify.annotations.NullMarked;

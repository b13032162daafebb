/** Single HTTP exchanges for one server: TLS, proxies, redirects, and why one failed. */
@NullMarked
package dev.talaria.transport.web;

import org.jspecify.annotations.NullMarked;

/** OAuth 2.1 for HTTP servers: discovery, registration, signing in and keeping tokens. */
@NullMarked
package dev.talaria.transport.auth;

import org.jspecify.annotations.NullMarked;

/** Signing in to an HTTP server and out again, and what its connection is trusted by. */
@NullMarked
package dev.talaria.ui.signin;

import org.jspecify.annotations.NullMarked;

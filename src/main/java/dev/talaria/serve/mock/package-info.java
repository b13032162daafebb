/** Acts as a recorded server, for clients of either era. */
@NullMarked
package dev.talaria.serve.mock;

import org.jspecify.annotations.NullMarked;

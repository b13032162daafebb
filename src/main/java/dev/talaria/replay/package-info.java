/** Sends a recording's requests again, or compares two recordings, and tells what differs. */
@NullMarked
package dev.talaria.replay;

import org.jspecify.annotations.NullMarked;

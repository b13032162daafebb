/** The append-only file of a connection, its index, masking and queries. */
@NullMarked
package dev.talaria.recording;

import org.jspecify.annotations.NullMarked;

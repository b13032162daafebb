/** Hosts' files to immutable server definitions, and edits back. */
@NullMarked
package dev.talaria.config;

import org.jspecify.annotations.NullMarked;

/** The entry point, which joins the two front ends. */
@NullMarked
package dev.talaria;

import org.jspecify.annotations.NullMarked;

/** Small rules for text: units, file names, escape sequences, and lining two texts up. */
@NullMarked
package dev.talaria.text;

import org.jspecify.annotations.NullMarked;

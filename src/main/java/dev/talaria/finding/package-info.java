/** What Talaria tells the user about a fault. It depends on nothing. */
@NullMarked
package dev.talaria.finding;

import org.jspecify.annotations.NullMarked;

/** The controls of a form that is made from a JSON Schema. */
@NullMarked
package dev.talaria.ui.form;

import org.jspecify.annotations.NullMarked;

/** Turns a JSON Schema into a tree of fields, and what a person entered in them into JSON. */
@NullMarked
package dev.talaria.form;

import org.jspecify.annotations.NullMarked;

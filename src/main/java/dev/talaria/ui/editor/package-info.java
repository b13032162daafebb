/** Adding and changing servers in hosts' files, always with the diff shown first. */
@NullMarked
package dev.talaria.ui.editor;

import org.jspecify.annotations.NullMarked;

/** What a server answered, made readable: text, Markdown, JSON, images, audio and resources. */
@NullMarked
package dev.talaria.ui.result;

import org.jspecify.annotations.NullMarked;

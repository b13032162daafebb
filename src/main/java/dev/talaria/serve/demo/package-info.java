/** The built-in server, which shows every part of the protocol with no network. */
@NullMarked
package dev.talaria.serve.demo;

import org.jspecify.annotations.NullMarked;

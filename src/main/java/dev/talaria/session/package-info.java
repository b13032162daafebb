/** State, requests and answers, timeouts and reconnects. Each protocol era is one strategy. */
@NullMarked
package dev.talaria.session;

import org.jspecify.annotations.NullMarked;

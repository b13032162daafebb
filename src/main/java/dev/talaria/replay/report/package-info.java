/** Files for other programs to read: JUnit XML and a recording as an HTML page. */
@NullMarked
package dev.talaria.replay.report;

import org.jspecify.annotations.NullMarked;

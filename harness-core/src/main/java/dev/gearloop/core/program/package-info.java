/** One run of the program, as every command sees it: the global options, the streams and the harness. */
@NullMarked
package dev.gearloop.core.program;

import org.jspecify.annotations.NullMarked;

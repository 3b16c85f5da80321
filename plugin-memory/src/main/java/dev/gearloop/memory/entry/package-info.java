/** Entries, and the Markdown in which they are kept. */
@NullMarked
package dev.gearloop.memory.entry;

import org.jspecify.annotations.NullMarked;

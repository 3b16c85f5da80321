/** Entries and where they belong, as plain values. Nothing here does I/O. */
@NullMarked
package dev.gearloop.memory.entry;

import org.jspecify.annotations.NullMarked;

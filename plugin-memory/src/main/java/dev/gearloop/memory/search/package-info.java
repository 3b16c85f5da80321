/** Finding entries for a caller: by words, or by id with their history. */
@NullMarked
package dev.gearloop.memory.search;

import org.jspecify.annotations.NullMarked;

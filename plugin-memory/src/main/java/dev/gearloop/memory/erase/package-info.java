/** Erasing for good: the use case, and what follows from it outside the store. */
@NullMarked
package dev.gearloop.memory.erase;

import org.jspecify.annotations.NullMarked;

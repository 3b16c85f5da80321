/** Finds and ranks entries, without a model. */
@NullMarked
package dev.gearloop.memory.search;

import org.jspecify.annotations.NullMarked;

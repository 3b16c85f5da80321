/** The Lucene index, which is derived from the files and mends itself. */
@NullMarked
package dev.gearloop.memory.index;

import org.jspecify.annotations.NullMarked;

/** The Lucene index. It is derived from the store, and is built again when it is damaged. */
@NullMarked
package dev.gearloop.memory.index;

import org.jspecify.annotations.NullMarked;

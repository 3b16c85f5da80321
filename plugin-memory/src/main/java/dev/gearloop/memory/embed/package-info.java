/** Has the embedding service make vectors: of entries in idle time, and of a query when it is asked. */
@NullMarked
package dev.gearloop.memory.embed;

import org.jspecify.annotations.NullMarked;

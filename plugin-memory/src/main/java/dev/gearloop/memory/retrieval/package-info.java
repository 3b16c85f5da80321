/** The one way to search entries: a typed filter, a query, and the ranking of hits. */
@NullMarked
package dev.gearloop.memory.retrieval;

import org.jspecify.annotations.NullMarked;

/** What memory holds, and whether it is healthy. */
@NullMarked
package dev.gearloop.memory.status;

import org.jspecify.annotations.NullMarked;

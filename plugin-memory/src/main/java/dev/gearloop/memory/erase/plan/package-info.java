/** Deciding what an erasure takes. Nothing here changes anything. */
@NullMarked
package dev.gearloop.memory.erase.plan;

import org.jspecify.annotations.NullMarked;

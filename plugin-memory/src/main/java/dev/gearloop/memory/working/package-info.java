/** A workspace's present goal. */
@NullMarked
package dev.gearloop.memory.working;

import org.jspecify.annotations.NullMarked;

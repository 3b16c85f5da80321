/** Keeps what was said, and queues it to be learnt from. */
@NullMarked
package dev.gearloop.memory.capture;

import org.jspecify.annotations.NullMarked;

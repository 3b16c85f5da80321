/** Writing entries: remembering, correcting, pinning and forgetting. */
@NullMarked
package dev.gearloop.memory.remember;

import org.jspecify.annotations.NullMarked;

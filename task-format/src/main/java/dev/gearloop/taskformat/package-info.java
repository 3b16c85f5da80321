/** How a scheduled task is written, for the scheduler and for its backup. It is not public API. */
@NullMarked
package dev.gearloop.taskformat;

import org.jspecify.annotations.NullMarked;

/** Runs the tasks that were made in another program's session. */
@NullMarked
package dev.gearloop.core.tasks;

import org.jspecify.annotations.NullMarked;

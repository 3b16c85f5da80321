/** The backup's files, and the passes that keep and use them. */
@NullMarked
package dev.gearloop.tasks.backup;

import org.jspecify.annotations.NullMarked;

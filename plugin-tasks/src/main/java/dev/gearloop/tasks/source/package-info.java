/** The schedulers whose tasks are backed up. */
@NullMarked
package dev.gearloop.tasks.source;

import org.jspecify.annotations.NullMarked;

/** Scheduled tasks for a program that embeds the host. Start at {@link dev.gearloop.scheduler.TaskScheduler}. */
@NullMarked
package dev.gearloop.scheduler;

import org.jspecify.annotations.NullMarked;

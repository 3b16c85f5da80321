/** Keeps scheduled tasks, offers the tools for them, and hands each due prompt to a harness. Not public API. */
@NullMarked
package dev.gearloop.scheduler.internal;

import org.jspecify.annotations.NullMarked;

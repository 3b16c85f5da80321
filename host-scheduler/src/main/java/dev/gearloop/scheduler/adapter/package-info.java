/** What the framework adapters share. Not public API. */
@NullMarked
package dev.gearloop.scheduler.adapter;

import org.jspecify.annotations.NullMarked;

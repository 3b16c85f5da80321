/** The durable scheduler. */
@NullMarked
package dev.gearloop.core.schedule;

import org.jspecify.annotations.NullMarked;

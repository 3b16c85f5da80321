/** The record of background passes. */
@NullMarked
package dev.gearloop.memory.log;

import org.jspecify.annotations.NullMarked;

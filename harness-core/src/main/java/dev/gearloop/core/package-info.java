/** Gearloop's own harness. Nothing in this module is public API. */
@NullMarked
package dev.gearloop.core;

import org.jspecify.annotations.NullMarked;

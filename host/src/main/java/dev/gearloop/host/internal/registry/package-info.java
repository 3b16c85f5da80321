/** Decides which plugins run, and whose tools are offered. */
@NullMarked
package dev.gearloop.host.internal.registry;

import org.jspecify.annotations.NullMarked;

/** Calling plugin code: on its own threads, within a time limit, and with its failures put into words. */
@NullMarked
package dev.gearloop.host.internal.invocation;

import org.jspecify.annotations.NullMarked;

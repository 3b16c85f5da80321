/** Puts the host together. */
@NullMarked
package dev.gearloop.host.internal;

import org.jspecify.annotations.NullMarked;

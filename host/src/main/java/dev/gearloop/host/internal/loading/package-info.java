/** Turns jars into plugin factories, each jar in its own class loader. */
@NullMarked
package dev.gearloop.host.internal.loading;

import org.jspecify.annotations.NullMarked;

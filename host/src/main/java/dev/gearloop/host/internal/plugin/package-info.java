/** A running plugin: the doorway into its code, and the context it is given. */
@NullMarked
package dev.gearloop.host.internal.plugin;

import org.jspecify.annotations.NullMarked;

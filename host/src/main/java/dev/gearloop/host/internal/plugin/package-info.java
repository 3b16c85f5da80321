/** A running plugin: its tools, and the context that it is given. */
@NullMarked
package dev.gearloop.host.internal.plugin;

import org.jspecify.annotations.NullMarked;

/** How another program starts this one. */
@NullMarked
package dev.gearloop.connect.launch;

import org.jspecify.annotations.NullMarked;

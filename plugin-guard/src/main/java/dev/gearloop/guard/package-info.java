/** Rules that deny a call, or have a person decide. */
@NullMarked
package dev.gearloop.guard;

import org.jspecify.annotations.NullMarked;

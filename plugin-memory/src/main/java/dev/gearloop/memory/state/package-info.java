/** Memory's small state files on this machine. */
@NullMarked
package dev.gearloop.memory.state;

import org.jspecify.annotations.NullMarked;

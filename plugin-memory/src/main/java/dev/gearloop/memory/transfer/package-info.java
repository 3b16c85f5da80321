/** Import and export. */
@NullMarked
package dev.gearloop.memory.transfer;

import org.jspecify.annotations.NullMarked;

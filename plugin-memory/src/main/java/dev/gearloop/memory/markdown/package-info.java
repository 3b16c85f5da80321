/** The text format of a memory file. */
@NullMarked
package dev.gearloop.memory.markdown;

import org.jspecify.annotations.NullMarked;

/** The tools, which translate between a caller and a use case. */
@NullMarked
package dev.gearloop.memory.tools;

import org.jspecify.annotations.NullMarked;

/** The tools, which translate between a caller and the services. */
@NullMarked
package dev.gearloop.memory.tools;

import org.jspecify.annotations.NullMarked;

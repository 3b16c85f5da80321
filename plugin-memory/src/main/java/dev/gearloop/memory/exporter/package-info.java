/** Writing memory to one file. */
@NullMarked
package dev.gearloop.memory.exporter;

import org.jspecify.annotations.NullMarked;

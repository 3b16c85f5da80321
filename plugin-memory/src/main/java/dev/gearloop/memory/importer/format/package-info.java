/** A class for each format that can be imported. A new one is listed in {@link Format}. */
@NullMarked
package dev.gearloop.memory.importer.format;

import org.jspecify.annotations.NullMarked;

/** A class for each format that can be imported. A new one is named in {@link Format} and listed in {@link LineFormats}. */
@NullMarked
package dev.gearloop.memory.importer.format;

import org.jspecify.annotations.NullMarked;

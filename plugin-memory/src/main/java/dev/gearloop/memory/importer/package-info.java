/** Reading files and folders into memory. */
@NullMarked
package dev.gearloop.memory.importer;

import org.jspecify.annotations.NullMarked;

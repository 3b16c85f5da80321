/** Writes the project of a new plugin. */
@NullMarked
package dev.gearloop.cli.scaffold;

import org.jspecify.annotations.NullMarked;

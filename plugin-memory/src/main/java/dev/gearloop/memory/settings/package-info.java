/** The plugin's settings. */
@NullMarked
package dev.gearloop.memory.settings;

import org.jspecify.annotations.NullMarked;

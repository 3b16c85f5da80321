/** The tool and the panel. */
@NullMarked
package dev.gearloop.tasks.tools;

import org.jspecify.annotations.NullMarked;

/** A second copy of every scheduled task, and the way back from it. Nothing in this plugin is public Java API. */
@NullMarked
package dev.gearloop.tasks;

import org.jspecify.annotations.NullMarked;

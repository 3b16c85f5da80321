/** Tasks, their identity and their states. Nothing here touches a file. */
@NullMarked
package dev.gearloop.tasks.model;

import org.jspecify.annotations.NullMarked;

/** Git-backed, workspace-scoped memory. Nothing in this plugin is public Java API. */
@NullMarked
package dev.gearloop.memory;

import org.jspecify.annotations.NullMarked;

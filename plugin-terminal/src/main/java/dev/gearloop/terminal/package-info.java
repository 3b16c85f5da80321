/** Real pseudo-terminals for an agent. Nothing in this plugin is public Java API. */
@NullMarked
package dev.gearloop.terminal;

import org.jspecify.annotations.NullMarked;

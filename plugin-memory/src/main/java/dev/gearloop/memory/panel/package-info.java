/** The Memory view: its tool, and a card for each of its pages. */
@NullMarked
package dev.gearloop.memory.panel;

import org.jspecify.annotations.NullMarked;

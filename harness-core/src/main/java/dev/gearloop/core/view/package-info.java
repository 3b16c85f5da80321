/** Turns as a live view receives them, in patches that merge. */
@NullMarked
package dev.gearloop.core.view;

import org.jspecify.annotations.NullMarked;

/** Offers a coding agent's own command as a model to other plugins. */
@NullMarked
package dev.gearloop.agent;

import org.jspecify.annotations.NullMarked;

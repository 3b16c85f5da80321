/** The settings of Gearloop's own harness, which users write under the id {@code host}. */
@NullMarked
package dev.gearloop.core.settings;

import org.jspecify.annotations.NullMarked;

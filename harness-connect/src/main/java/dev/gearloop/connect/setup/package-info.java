/** The configuration that {@code gearloop connect} prints. */
@NullMarked
package dev.gearloop.connect.setup;

import org.jspecify.annotations.NullMarked;

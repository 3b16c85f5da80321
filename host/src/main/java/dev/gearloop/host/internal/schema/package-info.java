/** Derives schemas from records, validates JSON against them and binds it. */
@NullMarked
package dev.gearloop.host.internal.schema;

import org.jspecify.annotations.NullMarked;

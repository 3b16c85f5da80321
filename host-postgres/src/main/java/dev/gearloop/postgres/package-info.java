/** What replicas share through PostgreSQL. The host finds it by {@code ServiceLoader}. Not public API. */
@NullMarked
package dev.gearloop.postgres;

import org.jspecify.annotations.NullMarked;
